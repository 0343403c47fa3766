#include "core/search/attach/stepper.h"

#include "core/copy/schema/dump.h"
#include "core/search/scan/application_account.h"
#include "core/server/installed.h"
#include "core/server/route.h"
#include "core/sql/binding.h"
#include "core/sql/control.h"
#include "core/sql/fingerprint.h"
#include "core/sql/settings.h"
#include "core/sql/statement.h"

namespace lockscope::attach {
namespace {

Target targetOf(Workbench& bench)
{
    const auto& endpoint = bench.server().observer;
    const auto route = routeTo(endpoint, bench.stop());
    if (route.security.level == Security::Level::Socket)
        return {.socket = route.socket.empty() ? bench.observer().value("SELECT @@socket") : route.socket};
    return {"", route.address, route.port, route.fingerprint, endpoint.tlsCertificate, endpoint.tlsKey};
}

bool takesPartInTransactions(const sql::Statement& statement)
{
    return statement.kind != sql::StatementClass::Inspection && statement.verb != sql::Verb::Set &&
           (statement.kind != sql::StatementClass::Data || statement.verb == sql::Verb::Call ||
            !statement.tables.empty() || !sql::namedLockCalls(statement).empty());
}

} // namespace

Stepper::Stepper(const StepperOptions& options, const std::stop_token& stop)
    // A statement that waits while its blocker is held must not time out under the user's eyes.
    : m_server(options.server ? Server::at(*options.server)
                              : Server::startSandbox(options.dump ? nearestServer(options.dump->server()) : "", stop,
                                                     {"--innodb-lock-wait-timeout=100000"}))
{
    auto account = options.server ? Endpoint{.user = options.server->user}
                                  : scan::openApplicationAccount(m_server, options.dump, stop).endpoint;
    const auto database = options.server ? options.database : account.user;
    m_server.worker = m_server.observer;
    m_bench.emplace(m_server, stop).visit(database);
    m_relay.emplace(targetOf(*m_bench), std::vector{options.port});
    m_relay->holds = std::bind_front(&Stepper::hold, this);
    m_relay->answered = std::bind_front(&Stepper::noteAnswer, this);
    m_recorder.emplace(*m_bench, *m_relay);
    const int port = m_relay->port(0);
    m_url = fmt::format("mysql://{}{}@127.0.0.1:{}/{}", account.user, options.server ? "" : ":" + account.password,
                        port, database);
    // With the server's own socket, a client that is told `localhost` would go round the relay.
    account.socket = m_folder.path() / "use-127.0.0.1";
    if (!options.command.empty())
        m_application.emplace(options.command,
                              options.server ? Strings{"MYSQL_HOST=127.0.0.1", fmt::format("MYSQL_TCP_PORT={}", port)}
                                             : scan::environmentFor(account, port),
                              m_folder.path() / "output");
}

bool Stepper::breaksAt(const Link& link, const sql::Statement& statement) const
{
    const auto& at = m_breakpoints;
    const auto& conversation = link.conversation;
    const bool starts = statement.verb == sql::Verb::Begin ||
                        (!conversation.inTransaction() && !conversation.autocommits() && !statement.endsTransaction());
    const bool endsNothing = statement.endsTransaction() && !conversation.inTransaction();
    return !endsNothing &&
           (at.everywhere || (at.atStart && starts) || (at.atCommit && statement.verb == sql::Verb::Commit) ||
            std::ranges::any_of(at.tables, [&](const std::string& table) { return statement.uses(table); }) ||
            has(at.templates, sql::fingerprint(statement.text)));
}

bool Stepper::hold(Link& link, const std::string& statement)
{
    constexpr std::size_t longestKept = 4000;
    const auto connection = link.conversation.connectionId();
    auto& client = m_clients[connection];
    if (m_seen.size() == mostSeen) {
        m_seen.pop_front();
        ++m_forgotten;
    }
    client.lastSeen = m_forgotten + m_seen.size();
    m_seen.push_back({connection, statement.size() > longestKept ? elide(statement, longestKept) : statement});
    ++m_changes;

    const bool recorded = !m_recorder->nameOf(connection).empty() && recording().steps.size() < mostSteps;
    if (recorded || !m_breakpoints.empty()) {
        const auto parsed = sql::analyze(statement);
        const bool counts = takesPartInTransactions(parsed);
        client.stepping = client.stepping || (counts && breaksAt(link, parsed));
        // A recorded session's statements take turns with the others' even when they run through.
        if (counts ? client.stepping || recorded : recorded && parsed.verb == sql::Verb::Set) {
            m_seen.back().held = client.stepping;
            m_queue.push_back(connection);
            return true;
        }
    }
    if (client.transaction.size() < mostSteps)
        client.transaction.push_back({statement});
    return false;
}

Seen* Stepper::lastSeenOf(const Client& client)
{
    return client.lastSeen >= m_forgotten && client.lastSeen - m_forgotten < m_seen.size()
               ? &m_seen[client.lastSeen - m_forgotten]
               : nullptr;
}

void Stepper::noteAnswer(Link& link)
{
    auto& client = m_clients[link.conversation.connectionId()];
    const auto& answer = link.conversation.answer();
    if (auto* seen = lastSeenOf(client))
        seen->answer = answer;
    ++m_changes;
    m_recorder->noteAnswer(link);
    auto& sent = client.transaction;
    if (!sent.empty() && answer.error == 0 && sql::controlOf(sent.back().sql) == sql::Control::Set) {
        constexpr std::size_t mostSettings = 20;
        std::erase(client.settings, sent.back().sql);
        if (client.settings.size() < mostSettings)
            client.settings.push_back(sent.back().sql);
        sent.pop_back();
    } else if (!sent.empty()) {
        sent.back().answer = answer;
    }
    if (!link.conversation.inTransaction()) {
        sent.clear();
        client.stepping = false;
    }
}

Link* Stepper::linkOf(std::uint64_t connection)
{
    return findIf(m_relay->links(),
                  [&](const Link& link) { return !link.closed && link.conversation.connectionId() == connection; });
}

void Stepper::send(Link& link)
{
    const auto connection = link.conversation.connectionId();
    std::erase(m_queue, connection);
    if (auto* seen = lastSeenOf(m_clients[connection]))
        seen->held = false;
    m_recorder->play(link);
    ++m_changes;
}

void Stepper::poll()
{
    const auto tell = [this](const std::string& notice) {
        if (!has(m_told, notice))
            m_notices.push_back(m_told.emplace_back(notice));
    };
    m_relay->pump(std::chrono::milliseconds(20));
    m_changes += m_recorder->catchUp() ? 1 : 0;
    m_changes += std::erase_if(m_queue, [this](std::uint64_t connection) { return !linkOf(connection); });
    for (const auto connection : std::deque(m_queue)) {
        auto* link = linkOf(connection);
        auto& client = m_clients[connection];
        if (link && m_recorder->nameOf(connection).empty()) {
            std::erase_if(client.transaction,
                          [](const Sent& each) { return !takesPartInTransactions(sql::analyze(each.sql)); });
            m_recorder->adopt(*link, client.settings, std::exchange(client.transaction, {}));
            ++m_changes;
        }
        if (link && !client.stepping)
            send(*link);
    }
    if (findIf(m_relay->links(), std::mem_fn(&Link::closed))) {
        std::erase_if(m_clients, [this](const auto& each) { return !linkOf(each.first); });
        m_relay->forgetClosed();
    }
    if (m_relay->refusedTls())
        tell(say("The application demands TLS, which LockScope's port on 127.0.0.1 does not offer. Turn that off for "
                 "this run."));
    if (recording().steps.size() >= mostSteps)
        tell(say("The recording has {} steps, so only held statements are added to it. Clear starts a new one.",
                 mostSteps));
    if (m_application && m_application->status()) {
        tell(
            say("The application has ended with status {}. {}", *m_application->status(), m_application->lastOutput()));
        m_application.reset();
    }
}

void Stepper::step(std::uint64_t connection)
{
    const auto* chosen = findIf(m_queue, [&](std::uint64_t each) {
        return (connection == 0 || each == connection) && !m_recorder->nameOf(each).empty() && linkOf(each);
    });
    if (chosen)
        send(*linkOf(*chosen));
}

void Stepper::resume()
{
    for (auto& [connection, client] : m_clients)
        client.stepping = false;
}

void Stepper::clear()
{
    m_recorder.emplace(*m_bench, *m_relay);
    ++m_changes;
}

std::vector<std::pair<std::string, Seen>> Stepper::held() const
{
    std::vector<std::pair<std::string, Seen>> all;
    for (const auto connection : m_queue)
        for (const auto& link : m_relay->links())
            if (const auto name = m_recorder->nameOf(connection); link.held &&
                                                                  link.conversation.connectionId() == connection &&
                                                                  !name.empty() && m_clients.at(connection).stepping)
                all.emplace_back(name, Seen{connection, *link.held, {}, true});
    return all;
}

} // namespace lockscope::attach
