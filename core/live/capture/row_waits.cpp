#include "core/live/capture/row_waits.h"

#include "core/base/model/conflict.h"
#include "core/base/model/wait_graph.h"
#include "core/server/data_locks.h"
#include "core/server/monitor_locks.h"
#include "core/sql/fingerprint.h"

#include <set>

namespace lockscope {
namespace {

/// While data_locks is read, no transaction can take or free a lock: about 3 ms for a thousand.
constexpr std::uint64_t mostLocksEach = 1000;
constexpr std::uint64_t mostLocksInAll = 4000;
/// A queue of n waiters has n * n / 2 edges.
constexpr std::size_t mostWaitersRead = 24;

using Sessions = std::vector<const LiveSession*>;

/// The record or table in a lock's id, which starts with its transaction. From 8.0 on, the id ends in an address.
std::string placeInLockId(const std::string& id, bool modern)
{
    auto parts = mapped(split(id, ':'), [](std::string_view part) { return std::string(part); });
    if (modern && !parts.empty())
        parts.pop_back();
    const auto kept = std::min<std::ptrdiff_t>(std::ssize(parts), parts.size() > 3 ? 3 : 1);
    return join({parts.end() - kept, parts.end()}, ":");
}

class RowWaitReader {
public:
    RowWaitReader(Connection& connection, const Capabilities& capabilities, const SessionList& list,
                  const Catalog& catalog)
        : m_connection(connection), m_capabilities(capabilities), m_list(list), m_catalog(catalog)
    {
    }

    Snapshot read(const Strings& followed)
    {
        chooseWaiters();
        Sessions others;
        for (const auto& name : followed)
            if (const auto* session = m_list.find(name); session && session->transaction)
                others.push_back(session);
        if (m_waiters.empty() && others.empty())
            return {};
        if (m_capabilities.usesDataLocks())
            readModern(others);
        else
            readByMonitor(others);
        completeQueues();
        return std::move(m_snapshot);
    }

private:
    std::string placeOf(const LiveSession& waiter) const
    {
        return placeInLockId(waiter.transaction->requestedLock, m_capabilities.version.hasDataLocks());
    }

    /// In a crowd, the one that has waited longest stands for all that run the same statement against the same record.
    void chooseWaiters()
    {
        for (const auto& session : m_list.sessions)
            if (session.waitsInInnoDb())
                m_waiters.push_back(&session);
        std::ranges::stable_sort(m_waiters, std::greater(),
                                 [](const LiveSession* each) { return each->transaction->waitSeconds; });
        std::map<std::string, const LiveSession*> heads;
        for (const auto* waiter : m_waiters) {
            const auto* head =
                m_waiters.size() <= mostWaitersRead
                    ? waiter
                    : heads.emplace(placeOf(*waiter) + sql::fingerprint(waiter->sql), waiter).first->second;
            if (head != waiter)
                m_headOf[waiter] = head;
            else if (m_heads.size() < mostWaitersRead)
                m_heads.push_back(waiter);
        }
    }

    void addEdge(const LiveSession& waiter, const LiveSession* blocker)
    {
        if (blocker && blocker != &waiter)
            addOnce(m_blockers[&waiter], blocker);
    }

    const LiveSession* ownerOf(const std::string& transaction) const
    {
        return findIf(m_list.sessions,
                      [&](const LiveSession& each) { return each.transaction && each.transaction->id == transaction; });
    }

    Sessions involved(Sessions sessions) const
    {
        for (const auto* head : m_heads)
            addOnce(sessions, head);
        for (const auto& entry : m_blockers)
            for (const auto* blocker : entry.second)
                addOnce(sessions, blocker);
        return sessions;
    }

    void readModern(const Sessions& others)
    {
        for (const auto* waiter : m_heads) {
            const LiveSession* ahead = nullptr;
            for (const auto& row :
                 m_connection.query("SELECT BLOCKING_ENGINE_TRANSACTION_ID, BLOCKING_ENGINE_LOCK_ID FROM "
                                    "performance_schema.data_lock_waits WHERE REQUESTING_ENGINE_TRANSACTION_ID = " +
                                    waiter->transaction->id)) {
                const auto* blocker = ownerOf(textAt(row, 0));
                if (blocker && blocker->transaction->requestedLock == textAt(row, 1))
                    ahead = ahead ? ahead : blocker;
                else
                    addEdge(*waiter, blocker);
            }
            if (!m_blockers.contains(waiter))
                addEdge(*waiter, ahead);
        }
        std::uint64_t budget = mostLocksInAll;
        Strings largeWaiters;
        for (const auto* session : involved(others)) {
            const auto& transaction = *session->transaction;
            // Every query costs something, however few its locks.
            const auto size = transaction.rowsLocked + transaction.lockStructs + mostLocksInAll / 64;
            if (transaction.rowsLocked > mostLocksEach || size > budget || !m_list.fresh) {
                leaveUnlisted(*session);
                if (session->waitsInInnoDb())
                    largeWaiters.push_back(session->id);
                continue;
            }
            budget -= size;
            ListedLocks listed;
            readDataLocks(m_connection, "ENGINE_TRANSACTION_ID = " + transaction.id, m_catalog, listed);
            for (auto& lock : listed.locks)
                lock.session = session->id;
            m_snapshot.add(std::move(listed.locks), {});
        }
        if (largeWaiters.empty())
            return;
        auto printed = locksInMonitor(readMonitor(m_connection), m_catalog,
                                      [&](const std::string& id) { return has(largeWaiters, id); });
        std::erase_if(printed.locks, [](const Lock& lock) { return lock.granted; });
        m_snapshot.add(std::move(printed.locks), {});
    }

    void leaveUnlisted(const LiveSession& session)
    {
        m_snapshot.unlisted.push_back(session.id);
        addOnce(
            m_snapshot.notes,
            session.transaction->rowsLocked > mostLocksEach
                ? say("{} holds about {} row locks. They are not listed, since reading them would stall the server.",
                      session.name(), session.transaction->rowsLocked)
                : say("The locks of some sessions are not listed, since reading them could stall the server."));
    }

    /// Finds the holders of a crowd's records without its edges.
    void readHolders()
    {
        std::set<std::string> requests;
        for (const auto* waiter : m_waiters)
            requests.insert(waiter->transaction->requestedLock);
        for (const auto& row : m_connection.query("SELECT lock_id, lock_trx_id FROM information_schema.innodb_locks"))
            for (const auto* waiter : m_heads)
                if (!requests.contains(textAt(row, 0)) && placeInLockId(textAt(row, 0), false) == placeOf(*waiter))
                    addEdge(*waiter, textAt(row, 1) == "0" ? nullptr : ownerOf(textAt(row, 1)));
    }

    void readByMonitor(const Sessions& others)
    {
        ContestedLocks contested;
        if (!m_waiters.empty() && !m_capabilities.version.hasDataLocks()) {
            if (m_waiters.size() <= mostWaitersRead)
                contested = readContestedLocks(m_connection, m_catalog, mostWaitersRead * mostWaitersRead);
            else
                readHolders();
        }
        const auto printed = locksInMonitor(readMonitor(m_connection), m_catalog, [this](const std::string& id) {
            const auto* session = m_list.find(id);
            return session && !m_headOf.contains(session);
        });
        Snapshot all{printed.locks, deriveWaits(printed.locks)};
        const auto monitorExplains = [&](const Wait& wait) {
            return std::ranges::any_of(
                all.waits, [&](const Wait& each) { return each.waiter == wait.waiter && !each.blocker.empty(); });
        };
        std::erase_if(contested.waits, monitorExplains);
        std::erase_if(contested.guesses, monitorExplains);
        noteAmbiguousReaders(contested.guesses);
        std::ranges::copy(contested.guesses, std::back_inserter(contested.waits));
        completeWaits(all, contested);
        for (const bool granted : {true, false})
            for (const auto& wait : all.waits)
                if (const auto* waiter = m_list.find(wait.waiter);
                    waiter && wait.obstacle >= 0 &&
                    all.locks[static_cast<std::size_t>(wait.obstacle)].granted == granted &&
                    (granted || !m_blockers.contains(waiter)))
                    addEdge(*waiter, m_list.find(wait.blocker));
        const auto wanted = mapped(involved(others), &LiveSession::id);
        for (auto& lock : all.locks)
            if (has(wanted, lock.session))
                m_snapshot.locks.push_back(std::move(lock));
        for (const auto& id : wanted)
            if (has(printed.unlisted, id) || !m_capabilities.monitorListsLocks)
                m_snapshot.unlisted.push_back(id);
        m_snapshot.notes = printed.notes;
    }

    void noteAmbiguousReaders(const std::vector<Wait>& guesses)
    {
        Strings readers;
        for (const auto& wait : guesses)
            if (const auto* blocker = m_list.find(wait.blocker))
                addOnce(readers, blocker->name());
        if (readers.size() > 1)
            m_doubt = say("The server does not say which of {} is in the way: it gives all readers the same id.",
                          listInWords(readers));
    }

    int requestOf(const LiveSession& session) const
    {
        const auto* request =
            findIf(m_snapshot.locks, [&](const Lock& lock) { return !lock.granted && lock.session == session.id; });
        return request ? static_cast<int>(request - m_snapshot.locks.data()) : -1;
    }

    int obstacleOf(int request, const LiveSession& blocker) const
    {
        if (request < 0)
            return -1;
        const auto& wanted = m_snapshot.locks[static_cast<std::size_t>(request)];
        int found = -1;
        for (std::size_t i = 0; i < m_snapshot.locks.size(); ++i) {
            const auto& lock = m_snapshot.locks[i];
            if (lock.session == blocker.id && (found < 0 || lock.granted) && lock.page == wanted.page &&
                lock.heapNo == wanted.heapNo && lock.container() == wanted.container() && mustWait(wanted, lock))
                found = static_cast<int>(i);
        }
        return found;
    }

    void completeQueues()
    {
        std::map<const LiveSession*, std::vector<Wait>> waitsOf;
        for (const auto* head : m_heads) {
            const int request = requestOf(*head);
            for (const auto* blocker : m_blockers[head])
                waitsOf[head].push_back({head->id, blocker->id, request, obstacleOf(request, *blocker)});
            // With neither a request nor a blocker, the wait has ended since the list was read.
            if (m_blockers[head].empty() && request >= 0)
                waitsOf[head].push_back({head->id, "", request});
        }
        for (const auto* waiter : m_waiters) {
            const auto* head = m_headOf.contains(waiter) ? m_headOf[waiter] : waiter;
            if (!has(m_heads, head)) {
                m_snapshot.waits.push_back({waiter->id});
                addOnce(m_snapshot.notes, say("So many sessions wait that only the longest waits were looked into."));
            }
            int copy = -1;
            for (auto wait : waitsOf[head]) {
                if (head != waiter && wait.request >= 0 && copy < 0) {
                    copy = static_cast<int>(m_snapshot.locks.size());
                    auto& request =
                        m_snapshot.locks.emplace_back(Lock(m_snapshot.locks[static_cast<std::size_t>(wait.request)]));
                    request.session = waiter->id;
                    request.inferred = true;
                }
                wait.request = head == waiter ? wait.request : copy;
                wait.waiter = waiter->id;
                if (wait.blocker != wait.waiter)
                    m_snapshot.waits.push_back(std::move(wait));
            }
        }
        if (!m_headOf.empty())
            m_snapshot.notes.push_back(
                say("Of sessions that queue on one record with the same statement, only the first was looked into. The "
                    "requests of the others are inferred, and what they hold is not listed."));
        if (!m_doubt.empty())
            m_snapshot.notes.push_back(m_doubt);
    }

    Connection& m_connection;
    const Capabilities& m_capabilities;
    const SessionList& m_list;
    const Catalog& m_catalog;
    Sessions m_waiters;
    Sessions m_heads;
    std::map<const LiveSession*, const LiveSession*> m_headOf;
    std::map<const LiveSession*, Sessions> m_blockers;
    std::string m_doubt;
    Snapshot m_snapshot;
};

} // namespace

Snapshot readRowWaits(Connection& connection, const Capabilities& capabilities, const SessionList& list,
                      const Strings& followed, const Catalog& catalog)
{
    return RowWaitReader(connection, capabilities, list, catalog).read(followed);
}

} // namespace lockscope
