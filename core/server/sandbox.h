#pragma once

#include "core/base/platform/private_folder.h"
#include "core/base/platform/process.h"
#include "core/base/platform/system.h"
#include "core/server/endpoint.h"
#include "core/server/installed.h"

namespace lockscope {

/// The program, with the options that it needs to start at all.
Strings serverCommand(const InstalledServer& server);
/// What fills the folder `data` of the working folder. `starting` is the command that will start the server on it.
Strings initializingCommand(const InstalledServer& server, Strings starting);

/// A private server on a Unix socket in a private folder. It ends with this object, or with the process.
class Sandbox {
public:
    /// Returns once the server takes connections. `options` are added to its command line. Throws Error.
    explicit Sandbox(InstalledServer server, const std::stop_token& stop = {}, const Strings& options = {});

    const InstalledServer& server() const { return m_server; }

    /// Only this user can enter it, and it goes with the sandbox.
    const std::filesystem::path& folder() const { return m_folder.path(); }

    Endpoint administrator() const;
    /// An account that can use scratch schemas and nothing else: no files, no settings.
    Endpoint scenarioAccount() const;

private:
    Strings baseCommand() const;
    std::filesystem::path cachedData() const;
    void fillDataFolder(const std::stop_token& stop) const;
    void initialize(const std::stop_token& stop) const;
    void awaitReady(const std::stop_token& stop) const;
    [[noreturn]] void fail() const;

    InstalledServer m_server;
    platform::PrivateFolder m_folder;
    std::unique_ptr<platform::TetheredProcess> m_process;
};

} // namespace lockscope
