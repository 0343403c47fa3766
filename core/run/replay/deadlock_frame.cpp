#include "core/run/replay/deadlock_frame.h"

#include "core/base/model/wait_graph.h"
#include "core/run/replay/closing_request.h"
#include "core/server/metadata_locks.h"

namespace lockscope {
namespace {

const Lock* requestOf(const Locks& locks, const std::string& session)
{
    return findIf(locks, [&](const Lock& lock) { return lock.session == session && !lock.granted; });
}

bool inSameSlot(const Lock& a, const Lock& b)
{
    return a.heapNo > 0 && a.heapNo == b.heapNo && a.page == b.page;
}

bool isSameLock(const Lock& printed, const Lock& known)
{
    // Long keys can be alike as far as they are printed. Their slots tell them apart.
    if (printed.key.cut && printed.heapNo > 0 && known.heapNo > 0 && !inSameSlot(printed, known))
        return false;
    return printed.session == known.session && printed.mode == known.mode && printed.kind == known.kind &&
           printed.index == known.index && printed.table == known.table &&
           sameName(printed.partition, known.partition) && couldBe(printed.key, known.key);
}

class Rebuilder {
public:
    Rebuilder(const SessionDriver& driver, const Frame& before, const Frame& after, int& nextOrder)
        : m_driver(driver), m_before(before), m_after(after), m_nextOrder(nextOrder)
    {
    }

    void addReported(Deadlock& report)
    {
        for (auto& member : report.transactions) {
            const auto* player = findIf(m_driver.players(),
                                        [&](const Player& each) { return each.id == std::to_string(member.thread); });
            if (!player)
                continue;
            m_members.push_back(member.session = player->name);
            keepEarlierLocks(*player, true);
            for (const auto& lock : member.holds)
                add(lock, *player);
        }
        for (const auto& member : report.transactions)
            if (const auto* player = m_driver.find(member.session); player && member.waits)
                add(*member.waits, *player);
    }

    /// A metadata deadlock leaves no report, and a later deadlock replaces one. The request that closed the cycle then
    /// has to be deduced.
    void addUnreported(const Player& victim, const Catalog& catalog)
    {
        const auto reachesAboveRows = [](const Player& player) {
            return player.statement.verb == sql::Verb::Ddl || player.statement.verb == sql::Verb::LockTables ||
                   player.statement.applies({"GET_LOCK"});
        };
        const bool aboveRows =
            std::ranges::any_of(m_driver.players(), reachesAboveRows) ||
            findIf(m_before.locks, [](const Lock& lock) { return lock.kind >= LockKind::Metadata && !lock.routine(); });
        const auto standing = locksOnceGranted();
        for (const auto& player : m_driver.players()) {
            const bool waits = requestOf(standing, player.name) != nullptr;
            if (!waits && &player != &victim && (!player.moved || player.statement.endsTransaction()))
                continue;
            m_members.push_back(player.name);
            std::ranges::copy_if(standing, std::back_inserter(m_locks),
                                 [&](const Lock& lock) { return lock.session == player.name; });
            if (waits)
                continue;
            auto request = aboveRows ? lockNeededBy(player.name, player.step.sql)
                                     : deduceClosingRequest(player, m_before.locks, m_after.locks, catalog);
            if (!request)
                continue;
            if (const auto* held = findIf(m_before.locks, [&](const Lock& lock) {
                    return lock.kind == request->kind && sameName(lock.table, request->table);
                }))
                request->schema = held->schema;
            add(*request, player);
        }
    }

    RebuiltDeadlock finish(const Player& victim, Deadlock deadlock)
    {
        for (const auto& player : m_driver.players())
            if (!has(m_members, player.name) && (player.busy() || player.inTransaction))
                keepEarlierLocks(player, false);
        Frame frame{.locks = std::move(m_locks),
                    .sessions = m_after.sessions,
                    .strips = m_before.strips,
                    .data = m_before.data};
        frame.waits = deriveWaits(frame.locks);
        auto cycle = findCycle(frame.waits);
        if (cycle.empty())
            cycle = closeByMembers(frame);
        for (const auto& name : cycle)
            addOnce(m_members, name);
        if (deadlock.transactions.empty() && has(cycle, victim.name))
            m_members = cycle;
        std::vector<Transaction> transactions;
        for (const auto& name : m_members)
            transactions.push_back(transactionOf(name, deadlock, frame));
        deadlock.transactions = std::move(transactions);
        deadlock.victim = static_cast<int>(std::ranges::find(m_members, victim.name) - m_members.begin()) + 1;
        deadlock.bystanders.clear();
        deadlock.caveats.clear();
        if (deadlock.raw.empty())
            deadlock.caveats.push_back(
                say("The server has no report of this deadlock, so the request that closed the cycle is inferred."));
        frame.notes = deadlock.caveats;
        for (auto& session : frame.sessions) {
            if (has(m_members, session.name)) {
                session.activity = Activity::Waiting;
                session.victim = session.name == victim.name;
            }
        }
        return {std::move(deadlock), std::move(frame)};
    }

private:
    /// The locks from before, with those requests granted whose pause has gone, or whose blockers have ended.
    Locks locksOnceGranted() const
    {
        auto locks = m_before.locks;
        for (auto& lock : locks) {
            const auto* owner = m_driver.find(lock.session);
            const bool stillBlocked = findIf(m_before.waits, [&](const Wait& wait) {
                const auto* blocker = m_driver.find(wait.blocker);
                return wait.waiter == lock.session &&
                       (!blocker || !blocker->moved || !blocker->statement.endsTransaction());
            });
            if (!lock.granted && owner && owner->moved && !stillBlocked)
                std::tie(lock.granted, lock.paused) = std::pair(true, false);
        }
        return locks;
    }

    /// What a member waited for before has been granted, unless the report shows it waiting still.
    void keepEarlierLocks(const Player& player, bool reported)
    {
        for (auto lock : m_before.locks) {
            if (lock.session != player.name)
                continue;
            if (reported && !lock.granted) {
                const bool survives =
                    lock.paused || findIf(m_after.locks, [&](const Lock& each) { return isSameLock(lock, each); });
                if (!survives)
                    continue;
                lock.granted = true;
                lock.paused = false;
            }
            m_locks.push_back(std::move(lock));
        }
    }

    void add(Lock lock, const Player& player)
    {
        lock.session = player.name;
        lock.dump.clear();
        if (const auto* inSlot = findIf(m_before.locks, [&](const Lock& each) {
                return lock.key.cut && inSameSlot(lock, each) && each.index == lock.index && each.table == lock.table &&
                       couldBe(lock.key, each.key);
            }))
            lock.key = inSlot->key;
        const auto candidates = wholeKeysFor(lock);
        if (candidates.size() == 1)
            lock.key = candidates.front();
        const auto same = [&](const Lock& each) {
            return isSameLock(lock, each) && (candidates.size() < 2 || inSameSlot(lock, each));
        };
        if (auto* known = findIf(m_locks, same)) {
            known->granted = lock.granted;
            known->inferred = lock.inferred;
            known->line = lock.line;
            return;
        }
        const auto* earlier = findIf(m_before.locks, same);
        if (earlier)
            lock.key = earlier->key;
        // 5.7 hides a reader's shared locks until it writes, so a new one may be from any earlier step.
        lock.step =
            earlier ? earlier->step
            : lock.granted && lock.mode == "S" && player.statement.changes() && player.statement.uses(lock.table)
                ? 0
                : player.number;
        lock.order = earlier ? earlier->order : lock.step == 0 ? 0 : m_nextOrder++;
        m_locks.push_back(std::move(lock));
    }

    std::vector<Key> wholeKeysFor(const Lock& lock) const
    {
        std::vector<Key> keys;
        for (const auto& strip : m_before.strips)
            if (lock.key.cut && strip->table == lock.table && strip->index == lock.index)
                for (const auto& record : strip->records)
                    if (couldBe(lock.key, record.key))
                        keys.push_back(record.key);
        return keys;
    }

    /// The report proves the cycle even where the lock at the end of an edge is not listed.
    Strings closeByMembers(Frame& frame) const
    {
        for (auto& wait : frame.waits)
            if (const auto at = std::ranges::find(m_members, wait.waiter);
                wait.blocker.empty() && at != m_members.end() && m_members.size() > 1)
                wait.blocker = at + 1 == m_members.end() ? m_members.front() : *(at + 1);
        return findCycle(frame.waits);
    }

    Transaction transactionOf(const std::string& name, const Deadlock& report, const Frame& frame) const
    {
        const auto* printed =
            findIf(report.transactions, [&](const Transaction& each) { return each.session == name; });
        auto transaction = printed ? *printed : Transaction{.session = name};
        const auto& player = *m_driver.find(name);
        transaction.sql = player.step.sql;
        transaction.sqlCut = false;
        transaction.step = player.number;
        transaction.holds.clear();
        std::ranges::copy_if(frame.locks, std::back_inserter(transaction.holds),
                             [&](const Lock& lock) { return lock.session == name && lock.granted; });
        if (const auto* request = requestOf(frame.locks, name))
            transaction.waits = *request;
        return transaction;
    }

    const SessionDriver& m_driver;
    const Frame& m_before;
    const Frame& m_after;
    int& m_nextOrder;
    Strings m_members;
    Locks m_locks;
};

} // namespace

RebuiltDeadlock rebuildDeadlock(const Player& victim, const SessionDriver& driver, std::optional<Deadlock> report,
                                const Frame& before, const Frame& after, const Catalog& catalog, int& nextOrder)
{
    Rebuilder rebuilder(driver, before, after, nextOrder);
    if (report)
        rebuilder.addReported(*report);
    else
        rebuilder.addUnreported(victim, catalog);
    return rebuilder.finish(victim, std::move(report).value_or(Deadlock{}));
}

} // namespace lockscope
