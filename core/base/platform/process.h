#pragma once

#include "core/base/model/text.h"

#include <filesystem>
#include <stop_token>

namespace lockscope::platform {

std::filesystem::path findProgram(const std::string& name);

/// Asks for a stop on Ctrl+C, SIGTERM or SIGHUP, so that jobs can clean up. Call it before any thread starts.
std::stop_token stopOnSignals();

/// A command that runs `script`, with `name` as its `$0` and `command` as its `$@`.
Strings underShell(const std::string& script, const std::string& name, const Strings& command);

/// A program that cannot outlive this process. A small shell holds a pipe from us; when that closes, however we
/// ended, it kills the program and removes the folder. Ctrl+C at the terminal does not reach either of them.
class TetheredProcess {
public:
    /// The program's output goes to `log`.
    TetheredProcess(const Strings& command, const std::filesystem::path& log,
                    const std::filesystem::path& folderToRemove);
    ~TetheredProcess();
    TetheredProcess(const TetheredProcess&) = delete;
    TetheredProcess& operator=(const TetheredProcess&) = delete;

    /// Waits at most this long for the program to end, and says whether it has.
    bool awaitEnd(int milliseconds) const;

private:
    int m_shell = -1;
    int m_tether = -1;
    int m_heartbeat = -1;
};

/// Runs a tethered program to its end, with `folder` for its work and its temporary files. Says whether it succeeded.
bool runQuietly(const Strings& command, const std::filesystem::path& folder, const std::filesystem::path& log,
                const std::stop_token& stop);

/// Runs the user's own command on their terminal, with all its output on standard error, and gives its exit status.
/// Neither it nor what it starts outlives this call, or this process. `environment` holds `NAME=VALUE`.
/// Throws Error and Cancelled.
int runForUser(const Strings& command, const Strings& environment, const std::stop_token& stop);

} // namespace lockscope::platform
