#pragma once

#include "core/live/capture/statement_log.h"

/// Before MySQL 9, the history has no text for the execution of a prepared statement, and nothing links the two.
/// But the server adds each execution's time, to the nanosecond, to its statement's sums. So the executions whose
/// times add up to the growth of a sum are that statement's.
namespace lockscope {

struct PreparedStatement {
    std::string id;
    std::string name; ///< If it was made by PREPARE.
    std::string sql;
    std::uint64_t preparedAt = 0; ///< The event.
    std::uint64_t executions = 0;
    std::uint64_t shortest = 0;
    std::uint64_t longest = 0;
    Effort total;
};

using PreparedStatements = std::vector<PreparedStatement>;

/// By performance_schema's thread id. Empty when the account may not read them.
std::map<std::string, PreparedStatements> readPreparedStatements(Connection& connection, const Strings& threads);

/// Gives the session's executions their statements' texts, as far as two readings of its prepared statements tell.
void nameExecutions(std::deque<SeenStatement>& log, const PreparedStatements& now, const PreparedStatements& before);

} // namespace lockscope
