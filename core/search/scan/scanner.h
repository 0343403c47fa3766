#pragma once

#include "core/copy/schema/dump.h"
#include "core/search/scan/report.h"
#include "core/server/server.h"

#include <chrono>

namespace lockscope::scan {

struct Options {
    std::optional<Server> server; ///< Without one, a sandbox is started.
    std::string sandbox;          ///< Empty for the one most like the log's server.
    std::string isolation;        ///< Of connections that the log does not show choosing one.
    bool fromTests = false;       ///< Every transaction that was rolled back is taken for a test's wrapper.
    bool proveFixes = false;
    bool underLoad = true; ///< Starts with a replay of the log from several clients.
    Strings baseline;
    std::chrono::seconds budget{600}; ///< For the search, and as much again for fixes.
    std::size_t threads = 0;          ///< 0 for one on each core.
    /// With what is going on and what is known so far. It is called from any thread, but never twice at once.
    std::function<void(const std::string& activity, const Report&)> progress;
    std::stop_token stop; ///< Once the search has begun, a stop keeps what it has found.
};

/// Finds the deadlocks that the transactions of these logs can have. Throws Error, and Cancelled.
Report scanLogs(const InputFiles& logs, const Dump& dump, const Options& options);

} // namespace lockscope::scan
