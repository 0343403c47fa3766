#include "core/live/capture/live_locks.h"

#include "core/base/model/wait_graph.h"
#include "core/live/capture/row_waits.h"
#include "core/server/metadata_locks.h"
#include "core/sql/quoting.h"

#include <set>

namespace lockscope {
namespace {

/// Who waits behind a holder is not also drawn behind everyone ahead in the queue.
void keepNearestCauses(std::vector<Wait>& waits, const Locks& locks)
{
    const auto held = [&](const Wait& wait) {
        return wait.obstacle >= 0 && locks[static_cast<std::size_t>(wait.obstacle)].granted;
    };
    std::set<std::string> explained;
    for (const auto& wait : waits)
        if (held(wait))
            explained.insert(wait.waiter);
    std::erase_if(waits, [&](const Wait& wait) { return !held(wait) && !explained.insert(wait.waiter).second; });
}

} // namespace

Snapshot LiveLocks::read(const SessionList& list, const Strings& followed, const Catalog& catalog)
{
    auto snapshot = readRowWaits(m_connection, m_capabilities, list, followed, catalog);
    addMetadataLocks(snapshot, list, followed);
    for (auto& lock : snapshot.locks)
        lock.session = sessionName(lock.session);
    for (auto& wait : snapshot.waits)
        std::tie(wait.waiter, wait.blocker) = std::pair(sessionName(wait.waiter), sessionName(wait.blocker));
    snapshot.unlisted = mapped(snapshot.unlisted, sessionName);
    return snapshot;
}

void LiveLocks::addMetadataLocks(Snapshot& snapshot, const SessionList& list, const Strings& followed)
{
    std::set<std::string> waiters;
    for (const auto& session : list.sessions)
        if (session.waitsOutsideInnoDb())
            waiters.insert(session.id);
    if (m_capabilities.listsMetadataLocks && !(waiters.empty() && followed.empty())) {
        auto locks = readMetadataLocks(m_connection, m_threads, [&](const Lock& lock) {
            return waiters.contains(lock.session) || has(followed, sessionName(lock.session));
        });
        // Every request is listed as pending for an instant, even when nothing is in its way.
        std::erase_if(locks, [&](const Lock& lock) {
            return lock.session.empty() || (!lock.granted && !waiters.contains(lock.session));
        });
        auto waits = deriveWaits(locks);
        keepNearestCauses(waits, locks);
        for (const auto& wait : waits)
            waiters.erase(wait.waiter);
        snapshot.add(std::move(locks), waits);
    }
    std::map<std::string, std::string> holders;
    for (const auto& id : waiters) {
        const auto& session = *list.find(id);
        auto request = lockNeededBy(id, session.sql);
        if (request.kind != LockKind::User) {
            request.schema = session.schema;
            snapshot.add({std::move(request)}, {{id, "", 0}});
            addOnce(snapshot.notes, say("The server does not say who is in the way of sessions in the state '{}'. It "
                                        "is often the oldest open transaction, or a LOCK TABLES.",
                                        session.state));
            continue;
        }
        if (!holders.contains(request.table))
            holders[request.table] =
                m_connection.value(fmt::format("SELECT IS_USED_LOCK({})", sql::quoteString(request.table)));
        snapshot.add({request}, {{id, holders[request.table], 0}});
    }
}

} // namespace lockscope
