#pragma once

#include "core/live/capture/statement_log.h"

namespace lockscope {

/// What performance_schema still has of one thread's statements.
struct StatementEvents {
    std::vector<SeenStatement> statements; ///< Those that the client sent, oldest first.
    std::uint64_t firstEvent = 0;
    std::size_t inHistory = 0; ///< Events of any kind.
};

struct EventSources {
    bool longHistory = false;
    bool queryIds = false;
};

/// By performance_schema's thread id.
std::map<std::string, StatementEvents> readStatementEvents(Connection& connection, const Strings& threads,
                                                           EventSources sources);

} // namespace lockscope
