#include "core/server/lock_source.h"

#include "core/model/wait_graph.h"
#include "core/report/parser.h"
#include "core/server/data_locks.h"
#include "core/server/metadata_locks.h"
#include "core/server/monitor_locks.h"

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

LockReader::LockReader(Connection& observer, const Capabilities& capabilities)
    : m_observer(observer), m_capabilities(capabilities), m_threads(observer)
{
    if (capabilities.usesDataLocks())
        m_rows = std::make_unique<DataLocksSource>(observer, m_threads);
    else
        m_rows = std::make_unique<MonitorSource>(observer, capabilities);
}

Snapshot LockReader::read(const LockQuery& scope)
{
    auto snapshot = m_rows->read(scope);
    const bool rowsPutOff =
        m_capabilities.usesDataLocks() && scope.wantsDetail && !scope.busy.empty() && snapshot.locks.empty();
    // The detector runs in the background, so a cycle means that it has not got there yet.
    snapshot.incomplete |= m_capabilities.detectsDeadlocks && !findCycle(snapshot.waits).empty();
    const auto unexplained = [&] {
        auto sessions = scope.busy;
        std::erase_if(sessions, [&](const std::string& session) { return snapshot.isWaiting(session); });
        return sessions;
    };
    if (m_capabilities.listsMetadataLocks && (scope.wantsDetail || !unexplained().empty())) {
        auto locks = readMetadataLocks(m_observer, m_threads,
                                       [&](const Lock& lock) { return has(scope.sessions, lock.session); });
        const auto waits = deriveWaits(locks);
        snapshot.incomplete |= !findCycle(waits).empty();
        snapshot.add(std::move(locks), waits);
    }
    if (const auto sessions = unexplained(); scope.patient && !sessions.empty())
        for (const auto& row : m_observer.query(fmt::format(
                 "SELECT ID, STATE, INFO FROM information_schema.PROCESSLIST WHERE ID IN ({})", join(sessions, ", "))))
            if (auto lock = lockFromState(textAt(row, 0), textAt(row, 1), textAt(row, 2)))
                snapshot.add({std::move(*lock)}, {{textAt(row, 0), "", 0}});
    if (rowsPutOff && unexplained().empty())
        snapshot.add(m_rows->read({.schema = scope.schema, .catalog = scope.catalog}).locks, {});
    return snapshot;
}

std::optional<Deadlock> LockReader::latestDeadlock()
{
    return deadlockInMonitor(readMonitor(m_observer));
}

std::string readMonitor(Connection& connection)
{
    return textAt(connection.query("SHOW ENGINE INNODB STATUS").at(0), 2);
}

std::optional<Deadlock> deadlockInMonitor(std::string_view status)
{
    auto report = parseReport(status.substr(0, status.rfind("\nTRANSACTIONS\n---")));
    return report.deadlocks.empty() ? std::nullopt : std::optional(std::move(report.deadlocks.back()));
}

} // namespace lockscope
