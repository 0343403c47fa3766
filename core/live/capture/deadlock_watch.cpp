#include "core/live/capture/deadlock_watch.h"

#include "core/base/model/wait_graph.h"
#include "core/input/report/key_decoder.h"
#include "core/live/capture/deadlock_statements.h"
#include "core/live/capture/likely_cause.h"
#include "core/server/lock_source.h"

namespace lockscope {
namespace {

void nameByConnection(Deadlock& deadlock)
{
    // T12 has to be replaced before T1.
    std::map<std::string, std::string, std::greater<>> names;
    for (auto& member : deadlock.transactions) {
        const auto name = sessionName(std::to_string(member.thread));
        names[std::exchange(member.session, name)] = name;
    }
    deadlock.forEachLock(
        [&](Lock& lock) { lock.session = names.contains(lock.session) ? names[lock.session] : lock.session; });
    for (auto& caveat : deadlock.caveats)
        for (const auto& [printed, name] : names)
            caveat = replaceAll(caveat, printed, name);
}

void describeMember(const PollState& thisPoll, const Transaction& member, SessionState& state)
{
    state.transactionId = member.id;
    state.ageSeconds = member.activeSeconds;
    state.statements = member.earlierStatements;
    state.statements.push_back(member.sql);
    state.statementsDeduced = member.earlierDeduced;
    state.settings = thisPoll.history.settingsOf(member.session);
    const auto chosen = state.settings.find("transaction_isolation");
    state.isolation = chosen != state.settings.end() ? replaceAll(chosen->second, "-", " ") : "";
    for (const auto* list : {&thisPoll.before, &thisPoll.list}) {
        if (const auto* live = list->find(member.session)) {
            state.account = live->account();
            state.explanation = live->explanation;
            state.isolation = live->transaction ? live->transaction->isolation : state.isolation;
        }
    }
}

/// Only the latest deadlock is recent enough for the records around its keys to mean something.
void recordDeadlock(const PollState& thisPoll, Deadlock deadlock, Strings notes, bool latest)
{
    const auto statements = addEarlierStatements(deadlock, thisPoll.history);
    deadlock.forEachLock(
        [&](const Lock& lock) { thisPoll.tables.define(lock.schema, lock.table, thisPoll.list, notes); });
    decodeKeys(deadlock, *thisPoll.tables.catalog());
    auto frame = frameOfDeadlock(deadlock);
    frame.notes.insert(frame.notes.end(), notes.begin(), notes.end());
    thisPoll.keep(statements, frame);
    for (std::size_t i = 0; i < deadlock.transactions.size(); ++i) {
        auto& member = deadlock.transactions[i];
        auto& state = frame.sessions.at(i);
        member.step = state.step;
        describeMember(thisPoll, member, state);
        state.statementsMissed = statements.at(member.session).missed;
    }
    deduceCauses(frame, *thisPoll.tables.catalog());
    if (latest)
        thisPoll.tables.addStrips(frame, thisPoll.list);
    const auto members = mapped(deadlock.transactions, &Transaction::session);
    auto headline = say("Deadlock of {}.", listInWords(members));
    if (deadlock.victim > 0)
        headline += say(" {} was rolled back.", members.at(static_cast<std::size_t>(deadlock.victim) - 1));
    ++thisPoll.journal.totals.deadlocks;
    thisPoll.journal.setCatalog(thisPoll.tables.catalog());
    thisPoll.journal.add({.kind = MomentKind::Deadlock, .headline = headline}, std::move(frame), std::move(deadlock));
}

void recordDeadlocks(const PollState& thisPoll, std::vector<Deadlock> deadlocks)
{
    Strings sessions;
    for (auto& deadlock : deadlocks) {
        nameByConnection(deadlock);
        for (const auto& member : deadlock.transactions)
            addOnce(sessions, member.session);
    }
    Strings notes;
    try {
        thisPoll.history.refresh(sessions, true);
        thisPoll.history.readSettings(sessions);
    } catch (const ConnectionError& error) {
        // The report is in hand, and may be the last that the server gives. The next query finds the loss again.
        notes.emplace_back(error.what());
    }
    for (std::size_t i = 0; i < deadlocks.size(); ++i)
        recordDeadlock(thisPoll, std::move(deadlocks[i]), notes, i + 1 == deadlocks.size());
}

} // namespace

LockCounters readLockCounters(Connection& connection)
{
    // MySQL says in STATUS whether a counter is on, and MariaDB in ENABLED.
    const auto result = connection.attempt(
        "SELECT * FROM information_schema.INNODB_METRICS WHERE NAME IN ('lock_deadlocks', 'lock_timeouts')");
    LockCounters counters;
    for (const auto& row : result.set ? result.set->rows : std::vector<Row>()) {
        const auto at = [&](std::string_view column) {
            const auto& columns = result.set->columns;
            return has(columns, column)
                       ? textAt(row, static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin()))
                       : "";
        };
        const auto count = toNumber<std::uint64_t>(at("COUNT"));
        if (at("NAME") == "lock_timeouts")
            counters.timeouts = count.value_or(0);
        else if (at("STATUS") == "enabled" || at("ENABLED") == "1")
            counters.deadlocks = count;
    }
    return counters;
}

DeadlockWatch::DeadlockWatch(Connection& connection, const Capabilities& capabilities, const std::string& errorLog)
    : m_capabilities(capabilities), m_counters(readLockCounters(connection))
{
    if (!errorLog.empty())
        m_errorLog.emplace(errorLog);
    // The report and the count have to be of the same instant.
    for (int tries = 0; tries < 3; ++tries) {
        readNew(connection);
        if (const auto earlier = std::exchange(m_counters, readLockCounters(connection));
            earlier.deadlocks == m_counters.deadlocks)
            break;
    }
}

/// MySQL 5 leaves out a deadlock whose victim closed the cycle itself.
bool DeadlockWatch::countsAll() const
{
    return m_counters.deadlocks && (m_capabilities.version.mariaDb || m_capabilities.version.hasDataLocks());
}

Strings DeadlockWatch::limits() const
{
    const bool printed = m_capabilities.variable("innodb_print_all_deadlocks") == "ON";
    const auto cure =
        !printed
            ? say("To miss none, run SET GLOBAL innodb_print_all_deadlocks = ON; and capture where the server's "
                  "error log can be read, or name that with --error-log.")
            : say("To miss none, capture where the server's error log can be read, or name that with --error-log.");
    if (printed && m_errorLog && m_errorLog->readable())
        return m_missedAny ? Strings{say("Some deadlocks are only counted: {} does not have them.", m_errorLog->path())}
                           : Strings();
    if (!m_counters.deadlocks)
        return {say("Deadlocks between two polls are not counted. To count them: SET GLOBAL innodb_monitor_enable = "
                    "'lock_deadlocks';")};
    if (!countsAll())
        return {say("This server's own count leaves out some deadlocks, so more may happen between two polls than are "
                    "counted. {}",
                    cure)};
    if (m_missedAny && m_capabilities.reportsDeadlocks())
        return {say("Some deadlocks are only counted, since the server keeps just its latest report. {}", cure)};
    return {};
}

std::vector<Deadlock> DeadlockWatch::readNew(Connection& connection)
{
    auto latest = deadlockInMonitor(readMonitor(connection));
    if (!latest || std::exchange(m_lastReport, latest->raw) == latest->raw)
        return {};
    auto all = m_errorLog ? m_errorLog->deadlocksBefore(*latest) : std::vector<Deadlock>();
    // The log may give no time, or give it in another zone.
    for (auto& deadlock : all)
        deadlock.time = latest->time;
    all.push_back(std::move(*latest));
    return all;
}

void DeadlockWatch::poll(const PollState& thisPoll)
{
    const auto earlier = std::exchange(m_counters, readLockCounters(thisPoll.connection)).deadlocks;
    if (earlier && m_counters.deadlocks > earlier)
        m_unread += static_cast<std::int64_t>(*m_counters.deadlocks - *earlier);
    if (m_unread <= 0 && earlier && countsAll())
        return;
    auto deadlocks = readNew(thisPoll.connection);
    m_unread -= std::ssize(deadlocks);
    recordDeadlocks(thisPoll, std::move(deadlocks));
    if (m_unread > 0) {
        const auto unseen = static_cast<std::uint64_t>(m_unread);
        m_missedAny = true;
        thisPoll.journal.totals.deadlocks += unseen;
        thisPoll.journal.totals.unseenDeadlocks += unseen;
        const auto number = counted(unseen, "more deadlock", "more deadlocks");
        thisPoll.journal.addGap(
            m_capabilities.reportsDeadlocks()
                ? say("{} happened between two polls. The server keeps only its latest report.", number)
                : say("{} happened. The server is set to report none.", number),
            CaptureEvent::Kind::Missed);
    }
    if (m_unread > 0 || !earlier || !countsAll())
        m_unread = 0;
}

} // namespace lockscope
