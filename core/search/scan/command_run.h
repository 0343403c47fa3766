#pragma once

#include "core/search/scan/scanner.h"

namespace lockscope::scan {

/// What a command did in a sandbox of its own.
struct CommandRun {
    int status = 0;
    Server server;   ///< Keeps the log alive.
    std::string log; ///< The general log's path.
    Dump schema;     ///< As its migrations made it, even if it dropped it again.
};

/// Starts a sandbox that listens on the loopback interface, and runs the command with its address in the environment.
/// Its database starts as `initial`, or empty. Throws Error, also when the command sends nothing to scan.
CommandRun runAgainstSandbox(const Strings& command, const Dump* initial, const std::string& sandbox,
                             const std::stop_token& stop);

} // namespace lockscope::scan
