#include "core/capture/incidents.h"

#include "core/capture/likely_cause.h"
#include "core/capture/victim.h"
#include "core/model/wait_graph.h"
#include "core/report/assembler.h"
#include "core/report/key_decoder.h"
#include "core/server/lock_source.h"

namespace lockscope {
namespace {

/// The member's statement in its session's log. It had begun by the time at which the victim's ended.
SeenStatement* findInLog(StatementLog& log, const Transaction& member, bool mustHaveFailed, std::uint64_t latest)
{
    auto& statements = log.statements();
    const auto found = std::find_if(statements.rbegin(), statements.rend(), [&](const SeenStatement& each) {
        return each.started <= latest && isSameStatement(member.sql, each.sql) &&
               (!mustHaveFailed || each.running || each.error == deadlockError);
    });
    return found == statements.rend() ? nullptr : &*found;
}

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

/// MariaDB's report can name the survivor, or nobody.
void checkVictim(History& history, Deadlock& deadlock)
{
    if (deadlock.dialect != Dialect::MariaDb || !history.fromServer())
        return;
    const int victim = victimInHistory(
        deadlock, mapped(deadlock.transactions, [&](const Transaction& each) { return &history.of(each.session); }));
    if (victim == 0)
        return;
    if (victim != deadlock.victim)
        deadlock.caveats.push_back(say("The victim is taken from the server's statement history, since its report does "
                                       "not name the session that got the error."));
    overruleVictim(deadlock, victim);
}

std::map<std::string, TransactionStatements> statementsOf(const Scene& scene, const Deadlock& deadlock)
{
    auto latest = std::numeric_limits<std::uint64_t>::max();
    const auto* victim =
        deadlock.victim > 0 ? &deadlock.transactions.at(static_cast<std::size_t>(deadlock.victim) - 1) : nullptr;
    const bool exact = scene.history.fromServer();
    if (const auto* failed =
            victim && exact ? findInLog(scene.history.of(victim->session), *victim, true, latest) : nullptr;
        failed && !failed->running)
        latest = failed->ended;
    std::map<std::string, TransactionStatements> found;
    for (const auto& member : deadlock.transactions) {
        auto& log = scene.history.of(member.session);
        const auto* last = findInLog(log, member, exact && &member == victim, latest);
        found[member.session] = last ? log.open(member.activeSeconds, last) : TransactionStatements{.missed = true};
    }
    return found;
}

void recordDeadlock(const Scene& scene, Deadlock deadlock)
{
    nameByConnection(deadlock);
    std::map<std::string, TransactionStatements> statements;
    for (const auto& member : deadlock.transactions)
        statements[member.session] = {.missed = true};
    Strings notes;
    try {
        scene.history.refresh(mapped(deadlock.transactions, &Transaction::session), true);
        checkVictim(scene.history, deadlock);
        statements = statementsOf(scene, deadlock);
        deadlock.forEachLock(
            [&](const Lock& lock) { scene.tables.define(lock.schema, lock.table, scene.list, notes); });
    } catch (const ConnectionError& error) {
        // The report is in hand, and may be the last that the server gives. The next query finds the loss again.
        notes.emplace_back(error.what());
    }
    std::erase(deadlock.caveats, lastStatementCaveat());
    decodeKeys(deadlock, *scene.tables.catalog());
    for (auto& member : deadlock.transactions) {
        const auto& own = statements.at(member.session);
        member.earlierStatements = own.texts();
        if (!member.earlierStatements.empty()) {
            if (member.sqlCut && member.earlierStatements.back().size() > member.sql.size())
                std::tie(member.sql, member.sqlCut) =
                    std::pair(member.earlierStatements.back(), member.earlierStatements.back().ends_with("..."));
            member.earlierStatements.pop_back();
        }
        if (own.missed)
            deadlock.caveats.push_back(say("Earlier statements of {} may have been missed.", member.session));
    }

    auto frame = frameOfDeadlock(deadlock);
    frame.notes.insert(frame.notes.end(), notes.begin(), notes.end());
    scene.keep(statements, frame);
    for (std::size_t i = 0; i < deadlock.transactions.size(); ++i) {
        auto& member = deadlock.transactions[i];
        auto& state = frame.sessions.at(i);
        member.step = state.step;
        state.transactionId = member.id;
        state.ageSeconds = member.activeSeconds;
        state.statements = member.earlierStatements;
        state.statements.push_back(member.sql);
        state.statementsMissed = statements.at(member.session).missed;
        for (const auto* list : {&scene.list, &scene.before}) {
            if (const auto* live = list->find(member.session)) {
                state.account = live->account();
                state.isolation = live->transaction ? live->transaction->isolation : state.isolation;
            }
        }
    }
    deduceCauses(frame, *scene.tables.catalog());
    scene.tables.addStrips(frame, scene.list);
    const auto members = mapped(deadlock.transactions, &Transaction::session);
    auto headline = say("Deadlock of {}.", listInWords(members));
    if (deadlock.victim > 0)
        headline += say(" {} was rolled back.", members.at(static_cast<std::size_t>(deadlock.victim) - 1));
    ++scene.journal.totals.deadlocks;
    scene.journal.setCatalog(scene.tables.catalog());
    scene.journal.add({.kind = MomentKind::Deadlock, .headline = headline}, std::move(frame), std::move(deadlock));
}

} // namespace

IncidentWatch::Counters IncidentWatch::readCounters(Connection& connection)
{
    // MySQL says in STATUS whether a counter is on, and MariaDB in ENABLED.
    const auto result = connection.attempt(
        "SELECT * FROM information_schema.INNODB_METRICS WHERE NAME IN ('lock_deadlocks', 'lock_timeouts')");
    Counters counters;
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

IncidentWatch::IncidentWatch(Connection& connection, const ServerVersion& version)
    : m_counters(readCounters(connection)), m_countsAll(version.mariaDb || version.hasDataLocks())
{
    if (const auto old = deadlockInMonitor(readMonitor(connection)))
        m_lastReport = old->raw;
}

Strings IncidentWatch::limits() const
{
    if (m_counters.deadlocks)
        return m_countsAll
                   ? Strings()
                   : Strings{
                         say("This server's own count leaves out some deadlocks, so more may happen between two polls "
                             "than are counted. To log each one: SET GLOBAL innodb_print_all_deadlocks = ON;")};
    return {say("Deadlocks between two polls are not counted. To count them: SET GLOBAL innodb_monitor_enable = "
                "'lock_deadlocks';")};
}

void IncidentWatch::pollDeadlocks(const Scene& scene)
{
    const auto earlier = std::exchange(m_counters, readCounters(scene.connection));
    const auto growth = [](std::uint64_t from, std::uint64_t to) {
        return static_cast<std::int64_t>(to - std::min(from, to));
    };
    m_unmatchedTimeouts += growth(earlier.timeouts, m_counters.timeouts);
    const bool counting = earlier.deadlocks && m_counters.deadlocks;
    auto unread = counting ? growth(*earlier.deadlocks, *m_counters.deadlocks) : 0;
    if (unread == 0 && counting && m_countsAll)
        return;
    auto deadlock = deadlockInMonitor(readMonitor(scene.connection));
    if (deadlock && std::exchange(m_lastReport, deadlock->raw) != deadlock->raw) {
        --unread;
        recordDeadlock(scene, std::move(*deadlock));
    }
    if (unread > 0) {
        const auto unseen = static_cast<std::uint64_t>(unread);
        scene.journal.totals.deadlocks += unseen;
        scene.journal.totals.unseenDeadlocks += unseen;
        scene.journal.addGap(say("{} happened between two polls. The server keeps only its latest report.",
                                 counted(unseen, "more deadlock", "more deadlocks")));
    }
}

void IncidentWatch::recordTimeout(const Scene& scene, const EndedWait& ended, bool certain)
{
    auto frame = *ended.frame;
    Strings blockers;
    for (const auto& wait : frame.waits)
        if (wait.waiter == ended.session && !wait.blocker.empty())
            addOnce(blockers, wait.blocker);
    for (auto& session : frame.sessions)
        session.victim = session.name == ended.session;
    if (!certain)
        frame.notes.push_back(
            say("The server counted a timeout just as the wait of {} ended. That it was this wait is a deduction.",
                ended.session));
    const auto whom = blockers.empty() ? say("a lock") : listInWords(blockers);
    const int step = frame.session(ended.session)->step;
    ++scene.journal.totals.timeouts;
    scene.journal.add({.kind = MomentKind::Timeout,
                       .step = step,
                       .headline = certain ? say("{} timed out waiting for {}.", ended.session, whom)
                                           : say("{} most likely timed out waiting for {}.", ended.session, whom)},
                      std::move(frame));
}

void IncidentWatch::poll(const Scene& scene, const std::shared_ptr<const Frame>& earlier, const Frame& now)
{
    for (const auto& session : earlier->sessions) {
        const auto* current = now.session(session.name);
        if (session.activity == Activity::Waiting &&
            (!current || current->activity != Activity::Waiting || current->waitSeconds < session.waitSeconds))
            m_ended.push_back({session.name, earlier});
    }
    // The longest waits are the likeliest to have timed out.
    const auto waited = [](const EndedWait& ended) { return ended.frame->session(ended.session)->waitSeconds; };
    std::ranges::stable_sort(m_ended, std::greater(), waited);
    constexpr std::size_t mostExamined = 32;
    m_ended.resize(std::min(m_ended.size(), mostExamined));
    scene.history.refresh(mapped(m_ended, &EndedWait::session));

    // The count and the end of the wait can show in different polls, in either order.
    constexpr int pollsToMatch = 2;
    for (const bool byHistory : {true, false}) {
        std::erase_if(m_ended, [&](EndedWait& ended) {
            const auto& state = *ended.frame->session(ended.session);
            const auto* wait =
                findIf(ended.frame->waits, [&](const Wait& each) { return each.waiter == ended.session; });
            const auto* request = wait ? ended.frame->lock(wait->request) : nullptr;
            const bool inInnoDb = !request || request->kind < LockKind::Metadata;
            auto& statements = scene.history.of(ended.session).statements();
            const auto seen = std::find_if(statements.rbegin(), statements.rend(), [&](const SeenStatement& each) {
                return state.step != 0 ? each.step == state.step : isSameStatement(state.sql, each.sql);
            });
            if (seen != statements.rend() && seen->step != 0)
                scene.journal.putStep(ended.session, *seen);
            const bool resultKnown =
                seen != statements.rend() && !seen->running && (seen->affected || seen->error != 0);
            const bool timedOut =
                byHistory ? resultKnown && seen->error == lockTimeoutError
                          : inInnoDb && m_unmatchedTimeouts > 0 && (seen == statements.rend() || !seen->running);
            if (timedOut) {
                m_unmatchedTimeouts -= inInnoDb ? 1 : 0;
                recordTimeout(scene, ended, byHistory);
            }
            return timedOut || (byHistory ? resultKnown : ++ended.polls > pollsToMatch);
        });
    }
    m_unmatchedPolls = m_unmatchedTimeouts == 0 ? 0 : m_unmatchedPolls + 1;
    if (m_unmatchedPolls <= pollsToMatch)
        return;
    if (const auto unseen = std::exchange(m_unmatchedTimeouts, 0); unseen > 0) {
        scene.journal.totals.timeouts += static_cast<std::uint64_t>(unseen);
        scene.journal.totals.unseenTimeouts += static_cast<std::uint64_t>(unseen);
        scene.journal.addGap(say("The server counted {} whose wait no poll looked into.",
                                 counted(static_cast<std::size_t>(unseen), "lock wait timeout", "lock wait timeouts")));
    }
}

} // namespace lockscope
