#pragma once

#include "app/command.h"

namespace lockscope::app {

struct ParsedCommandLine {
    std::optional<Command> command; ///< None after a mistake, `--help` or `--version`.
    Invocation invocation;
    int status = Done;
};

ParsedCommandLine parseCommandLine(int argc, char** argv);

} // namespace lockscope::app
