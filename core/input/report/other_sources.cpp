#include "core/input/report/other_sources.h"

#include "core/base/model/wait_graph.h"
#include "core/input/report/key_decoder.h"
#include "core/input/report/paste.h"
#include "core/input/report/printed_rows.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

/// The logger writes one row for each member, one after the other and with the same time.
void addLoggedMember(const PrintedRow& row, std::vector<Deadlock>& deadlocks)
{
    const auto time = paste::timeIn(row("ts"));
    if (deadlocks.empty() || deadlocks.back().time != time || deadlocks.back().transactions.size() == 2)
        deadlocks.push_back({.time = time,
                             .caveats = {say("pt-deadlock-logger keeps neither the records nor the kinds of the locks. "
                                             "SHOW ENGINE INNODB STATUS has them.")}});
    auto& deadlock = deadlocks.back();
    const auto session = fmt::format("T{}", deadlock.transactions.size() + 1);
    deadlock.transactions.push_back(
        {.id = row("txn_id"),
         .session = session,
         .thread = toNumber<std::uint64_t>(row("thread")).value_or(0),
         .account = row("hostname") + " " + row("user"),
         .sql = row("query"),
         .waits = Lock{.session = session,
                       .schema = row("db"),
                       .table = row("tbl"),
                       .index = row("idx"),
                       .mode = row("lock_mode"),
                       .kind = row("lock_type") == "TABLE" ? LockKind::Table : LockKind::Record,
                       .granted = false,
                       .inferred = true},
         .activeSeconds = toNumber<int>(row("txn_time")).value_or(0)});
    if (row("victim") == "1")
        deadlock.victim = static_cast<int>(deadlock.transactions.size());
}

std::vector<Deadlock> clusterConflictsIn(std::string_view text)
{
    std::vector<Deadlock> conflicts;
    for (const auto line : split(text, '\n')) {
        if (contains(line, "WSREP: cluster conflict"))
            conflicts.push_back({.kind = DeadlockKind::ClusterConflict,
                                 .time = paste::timeIn(line),
                                 .caveats = {say("A Galera conflict names its statements, but no lock.")}});
        if (conflicts.empty())
            continue;
        auto& members = conflicts.back().transactions;
        const bool isVictim = contains(line, "Victim thread");
        if (isVictim || contains(line, "Winning thread"))
            members.push_back({.session = fmt::format("T{}", members.size() + 1)});
        if (isVictim)
            conflicts.back().victim = static_cast<int>(members.size());
        if (const auto at = line.find("SQL: ");
            at != std::string_view::npos && !members.empty() && members.back().sql.empty())
            members.back().sql = repairUtf8(trim(line.substr(at + 5)));
    }
    std::erase_if(conflicts, [](const Deadlock& each) { return each.transactions.empty(); });
    return conflicts;
}

std::string noteSession(Frame& frame, const std::string& name, const std::string& statement, bool waits)
{
    auto* known = findIf(frame.sessions, [&](const SessionState& each) { return each.name == name; });
    auto& session = known ? *known : frame.sessions.emplace_back(SessionState{.name = name, .inTransaction = true});
    session.sql = statement.empty() ? session.sql : statement;
    session.activity = waits || session.activity == Activity::Waiting ? Activity::Waiting
                       : session.sql.empty()                          ? Activity::Idle
                                                                      : Activity::Running;
    return name;
}

void addLockWait(const PrintedRow& row, Frame& frame)
{
    const auto names = sql::namesIn(row.at("locked_table"));
    Wait wait;
    for (const std::string side : {"waiting", "blocking"}) {
        const bool waits = side == "waiting";
        Lock lock{.session = noteSession(frame, "thread " + row(side + "_pid"), row(side + "_query"), waits),
                  .schema = names.size() > 1 ? names[0] : "",
                  .table = names.empty() ? "" : names[names.size() > 1 ? 1 : 0],
                  .index = row("locked_index"),
                  .granted = !waits};
        setListedMode(lock, row(side + "_lock_mode"));
        (waits ? wait.waiter : wait.blocker) = lock.session;
        (waits ? wait.request : wait.obstacle) = static_cast<int>(frame.locks.size());
        frame.locks.push_back(std::move(lock));
    }
    frame.waits.push_back(wait);
}

Lock listedLock(const PrintedRow& row, Frame& frame)
{
    const bool waits = row("lock_status") == "WAITING";
    const auto owner =
        row.contains("engine_transaction_id") ? "trx " + row("engine_transaction_id") : "thread " + row("thread_id");
    Lock lock{.session = noteSession(frame, owner, {}, waits),
              .schema = row("object_schema"),
              .table = row("object_name"),
              .index = row("index_name"),
              .granted = !waits};
    if (!row("lock_data").empty())
        lock.key = parseLockData(row("lock_data"), {});
    setListedMode(lock, row("lock_mode"));
    return lock;
}

void addProcess(const PrintedRow& row, Frame& frame)
{
    const auto state = lower(row("state"));
    const bool onMetadata =
        state.starts_with("waiting for") && (state.ends_with("metadata lock") || state.ends_with("table flush"));
    if (!onMetadata && state != "user lock")
        return;
    const auto statement = sql::analyze(row("info"));
    const auto name = noteSession(frame, "thread " + row("id"), row("info"), true);
    frame.waits.push_back({name, "", static_cast<int>(frame.locks.size())});
    frame.locks.push_back({.session = name,
                           .schema = row("db"),
                           .table = statement.table(),
                           .mode = statement.verb == sql::Verb::Ddl || !onMetadata ? "EXCLUSIVE"
                                   : statement.writes()                            ? "SHARED_WRITE"
                                                                                   : "SHARED_READ",
                           .kind = onMetadata ? LockKind::Metadata : LockKind::User,
                           .granted = false,
                           .inferred = true});
    addOnce(frame.notes,
            say("A process list never names the blocker. Look for a session that sleeps in an open transaction: "
                "`lockscope capture` or sys.schema_table_lock_waits shows it."));
}

std::string verdictOn(std::string_view text, const std::vector<PrintedRow>& rows)
{
    const auto shouted = upper(text);
    const auto says = [&](std::initializer_list<std::string_view> phrases) {
        return std::ranges::any_of(phrases, [&](std::string_view each) { return contains(shouted, each); });
    };
    if (trim(text).empty())
        return say("The text is empty.");
    if (says({"DEADLOCK FOUND WHEN", "ER_LOCK_DEADLOCK", "ERROR 1213", "(1213", "[40001]"}))
        return say("This is error 1213 as the application saw it: a deadlock, for which the server rolled back the "
                   "whole transaction. The locks are in the server's report. Run SHOW ENGINE INNODB STATUS\\G there "
                   "before the next deadlock replaces it, or give `lockscope read` this file with a connection, and it "
                   "fetches the report. SET GLOBAL innodb_print_all_deadlocks = ON keeps every one in the error log.");
    if (says({"LOCK WAIT TIMEOUT EXCEEDED", "ER_LOCK_WAIT_TIMEOUT", "ERROR 1205", "(1205"}))
        return say(
            "This is error 1205 as the application saw it: a statement waited too long for a lock, and only that "
            "statement was rolled back. The server keeps no report of it. While it waits, SHOW ENGINE INNODB STATUS\\G "
            "or sys.innodb_lock_waits shows the wait; `lockscope capture` records the next one, with its blocker.");
    if (findIf(rows, [](const PrintedRow& row) { return row.contains("command") && row.contains("state"); }))
        return say(
            "This is a process list, in which nobody waits for a metadata lock. It does not show waits for rows: "
            "sys.innodb_lock_waits or SHOW ENGINE INNODB STATUS\\G does.");
    if (says({"INNODB MONITOR OUTPUT", "LIST OF TRANSACTIONS", "---TRANSACTION "}) ||
        findIf(rows, [](const PrintedRow& row) { return row.contains("lock_status"); }))
        return say("No deadlock and no lock wait.");
    if (says({" [NOTE] ", " [SYSTEM] ", " [WARNING] ", " [ERROR] "}))
        return say("There is no deadlock and no lock wait in this text. An error log has deadlocks only with "
                   "innodb_print_all_deadlocks=ON.");
    return say(
        "LockScope does not recognise this text, so it cannot tell whether it shows a deadlock. It reads the output of "
        "SHOW ENGINE INNODB STATUS\\G, error logs, sys.innodb_lock_waits, data_locks, process lists and "
        "pt-deadlock-logger's output.");
}

} // namespace

void setListedMode(Lock& lock, std::string_view mode)
{
    lock.mode = mode == "AUTO_INC" ? "AUTO-INC" : mode.substr(0, mode.find(','));
    lock.kind = mode == "AUTO_INC"                                                     ? LockKind::AutoInc
                : lock.index.empty()                                                   ? LockKind::Table
                : contains(mode, "INSERT_INTENTION")                                   ? LockKind::InsertIntention
                : contains(mode, ",GAP") || contains(mode, ",PR") || lock.key.supremum ? LockKind::Gap
                : contains(mode, "REC_NOT_GAP")                                        ? LockKind::Record
                                                                                       : LockKind::NextKey;
}

OtherSources readOtherSources(std::string_view text)
{
    OtherSources found{clusterConflictsIn(text)};
    const auto rows = rowsPrintedIn(text);
    Frame listed;
    for (const auto& row : rows) {
        if (row.contains("wait_hold") && row.contains("query"))
            addLoggedMember(row, found.deadlocks);
        else if (row.contains("locked_table") && row.contains("waiting_pid"))
            addLockWait(row, found.waits);
        else if (row.contains("lock_status") && row.contains("lock_mode"))
            listed.locks.push_back(listedLock(row, listed));
        else if (row.contains("state") && row.contains("info"))
            addProcess(row, found.waits);
    }
    if (listed.waits = deriveWaits(listed.locks); !listed.waits.empty())
        found.waits = std::move(listed);
    if (found.deadlocks.empty() && found.waits.waits.empty())
        found.verdict = verdictOn(text, rows);
    return found;
}

} // namespace lockscope
