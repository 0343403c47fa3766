#include "core/server/lock_source.h"

#include "core/base/model/wait_graph.h"
#include "core/input/report/parser.h"
#include "core/server/data_locks.h"
#include "core/server/metadata_locks.h"
#include "core/server/monitor_locks.h"
#include "core/sql/quoting.h"

namespace lockscope {

void Snapshot::add(Locks more, const std::vector<Wait>& theirWaits)
{
    const auto shift = [base = static_cast<int>(locks.size())](int position) {
        return position < 0 ? position : position + base;
    };
    for (const auto& wait : theirWaits)
        waits.push_back({wait.waiter, wait.blocker, shift(wait.request), shift(wait.obstacle)});
    std::ranges::move(more, std::back_inserter(locks));
}

const std::string& ThreadDirectory::connectionOf(const std::string& thread)
{
    if (!m_known.contains(thread)) {
        m_known.clear();
        for (const auto& row : m_connection.query("SELECT THREAD_ID, PROCESSLIST_ID FROM performance_schema.threads"))
            m_known[textAt(row, 0)] = textAt(row, 1);
    }
    return m_known[thread];
}

LockReader::LockReader(Connection& observer, const Capabilities& capabilities, std::string namePrefix)
    : m_observer(observer), m_capabilities(capabilities), m_namePrefix(std::move(namePrefix)), m_threads(observer)
{
    if (capabilities.usesDataLocks())
        m_rows = std::make_unique<DataLocksSource>(observer, m_threads);
    else
        m_rows = std::make_unique<MonitorSource>(observer, capabilities);
}

Snapshot LockReader::readAboveRows(const LockQuery& scope, Strings unexplained)
{
    Snapshot snapshot;
    if (m_capabilities.listsMetadataLocks && (scope.wantsDetail || !unexplained.empty())) {
        snapshot.locks = readMetadataLocks(m_observer, m_threads,
                                           [&](const Lock& lock) { return has(scope.sessions, lock.session); });
        snapshot.waits = deriveWaits(snapshot.locks);
        snapshot.incomplete = !findCycle(snapshot.waits).empty();
    }
    std::erase_if(unexplained, [&](const std::string& session) { return snapshot.isWaiting(session); });
    if (scope.patient && !unexplained.empty())
        for (const auto& row :
             m_observer.query(fmt::format("SELECT ID, STATE, INFO FROM information_schema.PROCESSLIST WHERE ID IN ({})",
                                          join(unexplained, ", "))))
            if (auto lock = lockFromState(textAt(row, 0), textAt(row, 1), textAt(row, 2))) {
                const auto holder =
                    lock->kind == LockKind::User
                        ? m_observer.value(fmt::format("SELECT IS_USED_LOCK({})", sql::quoteString(lock->table)))
                        : "";
                snapshot.add({std::move(*lock)}, {{textAt(row, 0), holder, 0}});
            }
    for (auto& lock : snapshot.locks)
        if (lock.kind == LockKind::User && lock.table.starts_with(m_namePrefix))
            lock.table.erase(0, m_namePrefix.size());
    return snapshot;
}

Snapshot LockReader::read(const LockQuery& scope)
{
    auto rows = m_rows->read(scope);
    auto inRows = scope;
    Strings elsewhere;
    inRows.busy.clear();
    for (const auto& session : scope.busy)
        (rows.isWaiting(session) ? inRows.busy : elsewhere).push_back(session);
    auto above = readAboveRows(scope, elsewhere);
    // Those sessions may have been running still when the lists were begun, and have taken more locks since.
    if (scope.wantsDetail && !elsewhere.empty() &&
        std::ranges::all_of(elsewhere, [&](const std::string& session) { return above.isWaiting(session); })) {
        inRows.again = true;
        rows = m_rows->read(inRows);
        above = readAboveRows(scope, elsewhere);
    }
    // The detector runs in the background, so a cycle means that it has not got there yet.
    rows.incomplete |= above.incomplete || (m_capabilities.detectsDeadlocks && !findCycle(rows.waits).empty());
    rows.add(std::move(above.locks), above.waits);
    return rows;
}

std::optional<Deadlock> LockReader::latestDeadlock()
{
    return deadlockInMonitor(readMonitor(m_observer));
}

std::string readMonitor(Connection& connection)
{
    return textAt(connection.query("SHOW ENGINE INNODB STATUS").at(0), 2);
}

std::optional<Transaction> countedTransaction(Connection& observer, const Connection& session)
{
    const auto live = parseReport(readMonitor(observer)).live.transactions;
    const auto* found = findIf(live, [&](const Transaction& each) { return each.thread == session.id(); });
    return found ? std::optional(*found) : std::nullopt;
}

std::optional<Deadlock> deadlockInMonitor(std::string_view status)
{
    auto report = parseReport(status.substr(0, status.rfind("\nTRANSACTIONS\n---")));
    return report.deadlocks.empty() ? std::nullopt : std::optional(std::move(report.deadlocks.back()));
}

} // namespace lockscope
