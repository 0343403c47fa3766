#pragma once

#include "core/base/model/table.h"
#include "core/sql/statement.h"

#include <map>

namespace lockscope::trace {

/// A general log lists what a trigger or a stored function runs as if the application had sent it.
class InnerStatements {
public:
    explicit InnerStatements(const Catalog* catalog);

    /// Whether the statement is one that `outer`, the connection's last, ran through a trigger or a function.
    bool includes(std::string_view statement, std::string_view outer) const;

private:
    /// Each statement of a body, with the names of the tables, views and routines through which it can be reached.
    std::multimap<std::string, Strings> m_bodies;
};

struct InnerStatement {
    const StoredProgram* program = nullptr;
    std::string written;
    std::string sql;
};

/// What the triggers of the statement's table, or the procedure that it calls, run for it. `NEW.x`, `OLD.x` and
/// parameters are replaced by the constants that the statement gives them. It goes one level deep.
std::vector<InnerStatement> statementsRunFor(const sql::Statement& outer, const Catalog& catalog);

} // namespace lockscope::trace
