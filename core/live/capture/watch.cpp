#include "core/live/capture/watch.h"

#include "core/base/model/describe.h"
#include "core/live/capture/likely_cause.h"
#include "core/sql/statement.h"

#include <filesystem>
#include <set>

namespace lockscope {
namespace {

using namespace std::chrono_literals;

Capabilities prepared(Connection& connection)
{
    connection.setPatience(15s);
    auto capabilities = readCapabilities(connection);
    capabilities.requireLockAccess();
    prepareObserver(connection, capabilities);
    return capabilities;
}

std::string localErrorLog(const Endpoint& endpoint, const Capabilities& capabilities)
{
    const auto path = capabilities.variable("log_error");
    return endpoint.isLocal() && !path.empty()
               ? (std::filesystem::path(capabilities.variable("datadir")) / path).string()
               : "";
}

/// Equal for frames that differ only in how long things have lasted.
std::string shapeOf(const Frame& frame)
{
    std::string shape;
    for (const auto& lock : frame.locks)
        shape += lock.identity() + (lock.granted ? "" : "?");
    for (const auto& wait : frame.waits)
        shape += wait.waiter + wait.blocker + wait.likelyCause;
    for (const auto& session : frame.sessions)
        shape += session.name + session.sql + std::to_string(session.statements.size());
    return shape + std::string(frame.strips.size(), '|');
}

std::string headlineOfWaits(const Frame& frame)
{
    std::set<std::string> waiters;
    for (const auto& wait : frame.waits)
        waiters.insert(wait.waiter);
    Strings roots;
    for (const auto& wait : frame.waits)
        if (!wait.blocker.empty() && !waiters.contains(wait.blocker))
            addOnce(roots, wait.blocker);
    if (waiters.empty())
        return say("Nobody waits.");
    constexpr std::size_t mostNamed = 3;
    const auto whom = roots.empty()              ? say("a lock")
                      : roots.size() > mostNamed ? counted(roots.size(), "session", "sessions")
                                                 : listInWords(roots);
    return waiters.size() == 1 ? say("{} waits for {}.", *waiters.begin(), whom)
                               : say("{} sessions wait for {}.", waiters.size(), whom);
}

} // namespace

Watch::Watch(const Endpoint& endpoint, std::shared_ptr<const Catalog> known, const std::string& errorLog,
             const std::stop_token& stop)
    : m_connection(endpoint, stop), m_capabilities(prepared(m_connection)), m_history(m_connection, m_capabilities),
      m_locks(m_connection, m_capabilities), m_tables(endpoint, m_capabilities, std::move(known), stop),
      m_deadlocks(m_connection, m_capabilities, errorLog.empty() ? localErrorLog(endpoint, m_capabilities) : errorLog),
      m_timeouts(m_deadlocks.counters().timeouts)
{
    const std::chrono::seconds up(numberAt(m_connection.query("SHOW GLOBAL STATUS LIKE 'Uptime'").at(0), 1));
    m_uptime = {m_connection.id(), captureTime() - std::chrono::milliseconds(up).count()};
}

Strings Watch::limits() const
{
    auto all = m_capabilities.limits();
    for (const auto& more : {m_history.limits(), m_deadlocks.limits()})
        all.insert(all.end(), more.begin(), more.end());
    constexpr int persistent = 8;
    if (m_staleReads >= persistent)
        all.push_back(say("Row lock waits may be out of date: another client reads information_schema.innodb_trx so "
                          "often that the server never refreshes it."));
    return all;
}

Frame Watch::readLocks(const Strings& followed)
{
    Frame frame;
    // Keys are decoded as they are read, so a table that is new takes a second reading.
    for (std::shared_ptr<const Catalog> used; used != m_tables.catalog();) {
        const bool again = std::exchange(used, m_tables.catalog()) != nullptr;
        auto snapshot = m_locks.read(m_list, followed, *used);
        frame = {.locks = std::move(snapshot.locks),
                 .waits = std::move(snapshot.waits),
                 .unlisted = std::move(snapshot.unlisted),
                 .notes = std::move(snapshot.notes)};
        std::set<std::string> tables;
        for (const auto& lock : frame.locks)
            if (lock.onRecord() && tables.insert(lock.container()).second)
                m_tables.define(lock.schema, lock.table, m_list, frame.notes);
        if (again)
            break;
    }
    return frame;
}

std::map<std::string, WaitCosts::Share> Watch::timeWaits()
{
    std::map<std::string, Waiting> waiting;
    std::map<std::string, WaitCosts::Share> shares;
    // A poll is a sample: whoever it finds waiting stands for all the waiting since the one before.
    const std::chrono::duration<double> elapsed = Clock::now() - m_timedAt;
    m_timedAt = Clock::now();
    for (const auto& session : m_list.sessions) {
        if (!session.waits())
            continue;
        const std::chrono::seconds counted(session.waitsInInnoDb() ? session.transaction->waitSeconds
                                                                   : session.seconds);
        // The server counts the whole seconds that have begun.
        Waiting wait{session.sql + (session.transaction ? session.transaction->requestedLock : ""),
                     Clock::now() - std::max(counted - 1s, 0s)};
        const auto known = m_waiting.find(session.name());
        const bool same = known != m_waiting.end() && known->second.identity == wait.identity &&
                          wait.since - known->second.since < 3s;
        shares[session.name()] = {elapsed.count(), !same};
        waiting[session.name()] = same ? known->second : wait;
    }
    m_waiting = std::move(waiting);
    return shares;
}

void Watch::readHistories(const Frame& frame, const Strings& followed)
{
    // A short transaction is over before anything could be done with its statements.
    Strings others;
    for (const auto& session : m_list.sessions) {
        const auto* earlier = m_before.find(session.id);
        const bool lasts = earlier && earlier->transaction && session.transaction &&
                           session.transaction->continues(*earlier->transaction);
        if (session.waits() || lasts)
            others.push_back(session.name());
    }
    m_history.sortByNeed(others);
    Strings chosen;
    for (const auto& wait : frame.waits)
        if (!wait.blocker.empty())
            addOnce(chosen, wait.blocker);
    constexpr std::size_t mostRead = 32;
    for (const auto& name : others)
        if (chosen.size() < mostRead)
            addOnce(chosen, name);
    for (const auto& name : m_history.sample(m_list))
        addOnce(chosen, name);
    std::erase_if(chosen, [&](const std::string& name) { return has(followed, name); });
    m_history.refresh(chosen);
}

SessionState Watch::stateOf(const LiveSession& session)
{
    const auto open = m_history.open(session.name(), &session);
    auto recalled = m_history.usualOrder().recall(open);
    SessionState state{.name = session.name(),
                       .activity = session.running ? Activity::Running : Activity::Idle,
                       .inTransaction = session.transaction.has_value(),
                       .sql = session.sql,
                       .account = session.account(),
                       .statements = std::move(recalled.texts),
                       .statementsMissed = open.missed,
                       .statementsDeduced = std::move(recalled.deduced),
                       .settings = m_history.settingsOf(session.name()),
                       .explanation = session.explanation};
    if (!open.statements.empty()) {
        state.step = open.statements.back()->step;
        state.sql = state.sql.empty() ? state.statements.back() : state.sql;
    }
    if (session.transaction) {
        state.isolation = session.transaction->isolation;
        state.transactionId = session.transaction->id;
        state.ageSeconds = session.transaction->ageSeconds;
        state.rowsLocked = session.transaction->rowsLocked;
        state.rowsChanged = session.transaction->rowsChanged;
    }
    return state;
}

/// Each connection is asked about once, and only when it has a part in a wait.
void Watch::readPrograms(Frame& frame)
{
    std::erase_if(m_programs, [this](const auto& each) { return !m_list.find(each.first); });
    Strings unknown;
    for (const auto& session : frame.sessions)
        if (const auto* live = m_list.find(session.name);
            live && live->connected() && m_programs.try_emplace(session.name).second)
            unknown.push_back(live->id);
    if (!unknown.empty() && m_capabilities.readsPerformanceSchema) {
        const auto named = m_connection.attempt(fmt::format(
            "SELECT PROCESSLIST_ID, ATTR_VALUE FROM performance_schema.session_connect_attrs WHERE PROCESSLIST_ID IN "
            "({}) AND ATTR_NAME IN ('_client_name', 'program_name') ORDER BY ATTR_NAME = 'program_name'",
            join(unknown, ", ")));
        for (const auto& row : named.set ? named.set->rows : std::vector<Row>())
            m_programs[sessionName(textAt(row, 0))] = textAt(row, 1);
    }
    for (auto& session : frame.sessions)
        if (const auto known = m_programs.find(session.name); known != m_programs.end())
            session.program = known->second;
}

void Watch::addSessions(Frame& frame, const Strings& followed)
{
    std::set<std::string> waiters;
    auto names = followed;
    for (const auto& wait : frame.waits) {
        waiters.insert(wait.waiter);
        names.push_back(wait.blocker);
    }
    std::ranges::transform(frame.waits, std::back_inserter(names), &Wait::waiter);
    std::ranges::transform(frame.locks, std::back_inserter(names), &Lock::session);
    std::set<std::string> added{""};
    for (const auto& name : names) {
        if (!added.insert(name).second)
            continue;
        const auto* live = m_list.find(name);
        auto& state = frame.sessions.emplace_back(live ? stateOf(*live) : SessionState{name, Activity::Ended});
        if (!waiters.contains(name))
            continue;
        state.activity = Activity::Waiting;
        if (const auto wait = m_waiting.find(name); wait != m_waiting.end())
            state.waitSeconds = std::chrono::duration<double>(Clock::now() - wait->second.since).count();
    }
    readPrograms(frame);
}

bool Watch::recordFollowed(const PollState& thisPoll, Frame& frame, const Strings& followed)
{
    std::erase_if(m_followedUpTo, [&](const auto& entry) { return !has(followed, entry.first); });
    std::vector<std::pair<std::string, SeenStatement*>> fresh;
    for (const auto& name : followed) {
        thisPoll.journal.addColumn(name);
        auto& log = m_history.of(name);
        const auto* live = m_list.find(name);
        if (!m_followedUpTo.contains(name)) {
            const auto open =
                live && (live->transaction || live->running) ? m_history.open(name, live) : TransactionStatements();
            m_followedUpTo[name] = !open.statements.empty()   ? open.statements.front()->event - 1
                                   : log.statements().empty() ? 0
                                                              : log.statements().back().event;
        }
        for (auto& statement : log.statements()) {
            const bool settled =
                !statement.running || frame.session(name)->activity == Activity::Waiting || (live && live->seconds > 1);
            if (statement.event > m_followedUpTo[name] && settled) {
                m_followedUpTo[name] = statement.event;
                if (statement.sql.empty())
                    addOnce(frame.notes, say("{} ran a prepared statement whose text the server does not give.", name));
                else
                    fresh.emplace_back(name, &statement);
            } else if (statement.stepIsOpen) {
                thisPoll.journal.putStep(name, statement);
            }
        }
    }
    std::ranges::stable_sort(fresh, {}, [](const auto& each) { return each.second->started; });
    for (const auto& [name, statement] : fresh) {
        thisPoll.keep({{name, {{statement}}}}, frame);
        auto shown = frame;
        if (statement != fresh.back().second)
            shown.notes.push_back(
                say("Several statements ran between two polls. These are the locks after the last of them."));
        const auto result = statement->error != 0 ? say(" (error {})", statement->error)
                            : statement->running  ? say(" (not finished)")
                                                  : "";

        thisPoll.journal.add({.kind = MomentKind::Step,
                              .step = statement->step,
                              .headline = statementHeadline(name, statement->sql) + result},
                             std::move(shown));
    }
    return !fresh.empty();
}

void Watch::recordWaits(const PollState& thisPoll, Frame& frame, bool justRecorded)
{
    auto shape = shapeOf(frame);
    const bool changed = shape != m_recordedShape;
    // A wait that goes on is recorded now and then, for the chart.
    if (!changed && (frame.waits.empty() || Clock::now() - m_recordedAt < 10s))
        return;
    m_recordedShape = std::move(shape);
    m_recordedAt = Clock::now();
    constexpr std::size_t mostWithSteps = 8;
    std::map<std::string, TransactionStatements> involved;
    for (const auto& wait : frame.waits)
        for (const auto& name : {wait.blocker, wait.waiter})
            if (!name.empty() && involved.size() < mostWithSteps && !involved.contains(name))
                involved[name] = m_history.open(name, m_list.find(name));
    thisPoll.keep(involved, frame);
    if (!justRecorded)
        thisPoll.journal.add({.kind = MomentKind::Waits, .headline = headlineOfWaits(frame)}, frame);
}

void Watch::glance(Journal& journal)
{
    m_deadlocks.poll({m_connection, m_history, m_tables, journal, m_list, m_before});
}

void Watch::forgetSteps()
{
    m_history.forgetSteps();
    m_timeouts.forgetSteps();
    m_frame = withoutSteps(*m_frame);
    m_recordedShape.clear();
}

void Watch::poll(Journal& journal, const Strings& followed)
{
    // Before the locks, so that a followed statement never shows without the locks that it took.
    m_history.refresh(followed);
    auto list = readSessions(m_connection, m_capabilities);
    std::erase_if(list.sessions,
                  [&](const LiveSession& session) { return session.name() == m_tables.connectionName(); });
    m_staleReads = list.fresh ? 0 : m_staleReads + 1;
    m_before = std::exchange(m_list, std::move(list));
    m_history.notePoll(m_list, m_before);
    const PollState thisPoll{m_connection, m_history, m_tables, journal, m_list, m_before};
    m_deadlocks.poll(thisPoll);

    auto frame = readLocks(followed);
    const auto shares = timeWaits();
    const auto fresh = std::ranges::count_if(shares, [](const auto& share) { return share.second.isNew; });
    const bool lasting = fresh < std::ssize(shares);
    journal.totals.waits += static_cast<std::uint64_t>(fresh);
    readHistories(frame, followed);
    if (lasting && !frame.waits.empty())
        m_history.readSettings({frame.waits.front().waiter, frame.waits.front().blocker});
    addSessions(frame, followed);
    deduceCauses(frame, *m_tables.catalog());
    journal.costs.add(frame, *m_tables.catalog(), shares);
    if (lasting || !followed.empty())
        m_tables.addStrips(frame, m_list);
    m_timeouts.poll(thisPoll, m_frame, frame, m_deadlocks.counters().timeouts);
    recordWaits(thisPoll, frame, recordFollowed(thisPoll, frame, followed));
    journal.setCatalog(m_tables.catalog());
    m_frame = std::make_shared<const Frame>(std::move(frame));
}

} // namespace lockscope
