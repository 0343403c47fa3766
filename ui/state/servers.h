#pragma once

#include "core/server/installed.h"
#include "core/server/server.h"
#include "ui/state/job.h"

#include <optional>

namespace lockscope::ui {

/// Gives a server, and first starts it if it is a sandbox that is not running. Called on a worker; throws Error.
using ServerSource = std::function<Server(const std::stop_token&)>;

/// Where scenarios run: the user's own server, or a sandbox of one of the installed versions.
class Servers : public QObject {
    Q_OBJECT

public:
    Servers(std::string sandbox, std::optional<Server> own);

    /// Finds the installed servers and starts the chosen one, in the background.
    void warmUp();
    void useSandbox(const std::string& choice);
    /// For SQL that came from elsewhere: the sandbox of this version if it is installed, and never the user's own
    /// server.
    void useSandboxLike(const std::string& id);
    /// For a scenario that names a server: the nearest sandbox, unless the user has chosen one. It is no switch.
    void preferSandbox(const std::string& wanted);
    void useOwn(const Server& server);
    /// Whether SQL from this kind of server, such as `mysql 8.0`, would have to run on MariaDB.
    bool lacksMySqlFor(const std::string& wanted) const;

    const std::vector<InstalledServer>& installed() const { return m_installed; }
    const std::optional<Server>& own() const { return m_own; }
    /// The chosen sandbox's version, once that is known.
    const std::optional<ServerVersion>& version() const { return m_version; }

    ServerSource forReplay() const;
    /// Named locks are shared by a whole server, so searches get a sandbox of their own, and take turns on one thread.
    ServerSource forSearch() const;
    /// The searches' sandbox, also while the user's own server is chosen. Without a choice, of the chosen version.
    ServerSource searchSandbox(const std::string& choice = {}) const;
    /// The same, for a search that picks the version itself.
    std::function<Server(const std::string& choice, const std::stop_token&)> searchSandboxes() const;
    const std::shared_ptr<Worker>& searchWorker() const { return m_searchWorker; }

    /// Scenarios may run in a sandbox, and on the user's own server once they have agreed.
    bool writable() const { return !m_own || m_allowed; }
    void allowWriting() { m_allowed = true; }

Q_SIGNALS:
    /// Another server was chosen.
    void switched();
    /// More is known about it.
    void described();
    void failed(const QString& message);

private:
    class Slot;

    std::string m_sandbox;
    std::optional<Server> m_own;
    bool m_picked; ///< By the user.
    bool m_allowed = false;
    std::vector<InstalledServer> m_installed;
    std::optional<ServerVersion> m_version;
    std::shared_ptr<Slot> m_replaySlot;
    std::shared_ptr<Slot> m_searchSlot;
    std::shared_ptr<Worker> m_searchWorker = std::make_shared<Worker>();
    Job m_warmUp;
};

} // namespace lockscope::ui
