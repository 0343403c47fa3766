#pragma once

#include "core/model/text.h"

#include <filesystem>
#include <stop_token>

/// Every call that ties LockScope to Linux, apart from waiting on sockets.
namespace lockscope::platform {

bool isRoot();
std::string userName();
/// A short mark that is the same for this user on this machine, and differs elsewhere.
std::string machineMark();
std::string randomHex(std::size_t digits);
std::filesystem::path findProgram(const std::string& name);

/// Asks for a stop on Ctrl+C, SIGTERM or SIGHUP, so that jobs can clean up. Call it before any thread starts.
std::stop_token stopOnSignals();

/// A folder that only this user can enter. Making one also removes those that a crashed LockScope left behind.
class PrivateFolder {
public:
    PrivateFolder();
    ~PrivateFolder();
    PrivateFolder(const PrivateFolder&) = delete;
    PrivateFolder& operator=(const PrivateFolder&) = delete;

    const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_path;
    int m_lock = -1;
};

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

} // namespace lockscope::platform
