#include "ui/state/servers.h"

#include "core/base/model/error.h"
#include "core/server/connection.h"

#include <QScopeGuard>

#include <condition_variable>

namespace lockscope::ui {

/// Keeps one sandbox running between jobs.
class Servers::Slot {
public:
    Server get(const std::string& choice, const std::stop_token& stop)
    {
        awaitTurn(stop);
        const auto leave = qScopeGuard([this] { endTurn(); });
        const auto id = chooseServer(choice).version.id();
        if (!m_server || m_choice != id || !answers(stop)) {
            m_server.reset();
            throwIfStopped(stop);
            m_server = Server::startSandbox(choice, stop);
            m_choice = id;
        }
        return *m_server;
    }

private:
    /// Another job may be starting the server, which takes seconds, so the wait can be stopped.
    void awaitTurn(const std::stop_token& stop)
    {
        std::unique_lock guard(m_mutex);
        if (!m_turnEnded.wait(guard, stop, [this] { return !m_taken; }))
            throwIfStopped(stop);
        m_taken = true;
    }

    void endTurn()
    {
        const std::scoped_lock guard(m_mutex);
        m_taken = false;
        m_turnEnded.notify_all();
    }

    bool answers(const std::stop_token& stop) const
    {
        try {
            const Connection probe(m_server->observer, stop);
            return true;
        } catch (const Error&) {
            return false;
        }
    }

    std::mutex m_mutex;
    std::condition_variable_any m_turnEnded;
    bool m_taken = false;
    std::string m_choice;
    std::optional<Server> m_server;
};

Servers::Servers(std::string sandbox, std::optional<Server> own)
    : m_sandbox(std::move(sandbox)), m_own(std::move(own)), m_picked(!m_sandbox.empty()),
      m_replaySlot(std::make_shared<Slot>()), m_searchSlot(std::make_shared<Slot>())
{
    connect(&m_warmUp, &Job::failed, this, &Servers::failed);
}

void Servers::warmUp()
{
    m_warmUp.start([this, own = m_own.has_value(), choice = m_sandbox, source = forReplay()](const Job::Context& job) {
        job.deliver([this, found = installedServers()] {
            m_installed = found;
            Q_EMIT described();
        });
        if (own)
            return;
        job.deliver([this, chosen = chooseServer(choice).version] {
            m_version = chosen;
            Q_EMIT described();
        });
        source(job.stop());
    });
}

void Servers::useSandbox(const std::string& choice)
{
    m_sandbox = choice;
    m_picked = true;
    m_own.reset();
    m_version.reset();
    warmUp();
    Q_EMIT switched();
}

void Servers::useSandboxLike(const std::string& id)
{
    const bool installed =
        findIf(m_installed, [&](const InstalledServer& server) { return server.version.id() == id; });
    const bool picked = m_picked;
    useSandbox(installed ? id : std::string(m_sandbox));
    m_picked = picked;
}

void Servers::preferSandbox(const std::string& wanted)
{
    if (m_own || m_picked || wanted.empty())
        return;
    if (const auto nearest = nearestServer(wanted); std::exchange(m_sandbox, nearest) != nearest)
        warmUp();
}

bool Servers::lacksMySqlFor(const std::string& wanted) const
{
    return !m_own && wanted.starts_with("mysql") &&
           std::ranges::all_of(m_installed.empty() ? installedServers() : m_installed,
                               [](const InstalledServer& each) { return each.version.mariaDb; });
}

void Servers::useOwn(const Server& server)
{
    m_own = server;
    m_allowed = false;
    Q_EMIT described();
    Q_EMIT switched();
}

ServerSource Servers::forReplay() const
{
    return [own = m_own, slot = m_replaySlot, choice = m_sandbox](const std::stop_token& stop) {
        return own ? *own : slot->get(choice, stop);
    };
}

ServerSource Servers::forSearch() const
{
    return m_own ? forReplay() : searchSandbox();
}

ServerSource Servers::searchSandbox(const std::string& choice) const
{
    return [slot = m_searchSlot, version = choice.empty() ? m_sandbox : choice](const std::stop_token& stop) {
        return slot->get(version, stop);
    };
}

std::function<Server(const std::string&, const std::stop_token&)> Servers::searchSandboxes() const
{
    return std::bind_front(&Slot::get, m_searchSlot);
}

} // namespace lockscope::ui
