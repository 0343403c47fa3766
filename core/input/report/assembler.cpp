#include "core/input/report/assembler.h"

#include "core/input/report/cycle_finder.h"

#include <map>
#include <set>

namespace lockscope {
namespace {

bool samePlace(const Lock& a, const Lock& b)
{
    return a.page == b.page && (a.heapNo == b.heapNo || a.heapNo == 0 || b.heapNo == 0) && a.index == b.index &&
           a.table == b.table && a.schema == b.schema && a.partition == b.partition;
}

void addLocks(Locks& list, Locks locks, const std::string& session)
{
    // The same structure is printed once for each queue that it is in.
    const auto& first = locks.front();
    if (findIf(list, [&](const Lock& each) {
            return each.session == session && each.mode == first.mode && each.kind == first.kind &&
                   samePlace(each, first);
        }))
        return;
    for (auto& lock : locks) {
        lock.session = session;
        list.push_back(std::move(lock));
    }
}

/// MariaDB prints 0 for every transaction that has only read, so there the cycle has to decide.
Transaction* ownerOf(PrintedLock& structure, std::vector<Transaction>& members, std::size_t printedUnder)
{
    if (auto* named = findIf(members, [&](const Transaction& each) { return each.id == structure.transactionId; }))
        return named;
    if (structure.role != LockRole::Conflicting)
        return &members[printedUnder];
    for (std::size_t ahead = 1; structure.transactionId == "0" && ahead <= members.size(); ++ahead) {
        if (auto& member = members[(printedUnder + ahead) % members.size()]; member.id.starts_with('(')) {
            for (auto& lock : structure.locks)
                lock.inferred = std::ranges::count_if(
                                    members, [](const Transaction& each) { return each.id.starts_with('('); }) > 1;
            return &member;
        }
    }
    return nullptr;
}

void distribute(Deadlock& deadlock, PrintedLock structure, std::size_t printedUnder)
{
    auto* owner = ownerOf(structure, deadlock.transactions, printedUnder);
    auto& first = structure.locks.front();
    if (!owner) {
        addLocks(deadlock.bystanders, std::move(structure.locks), "trx " + structure.transactionId);
    } else if (structure.role != LockRole::Awaited && first.granted) {
        addLocks(owner->holds, std::move(structure.locks), owner->session);
    } else if (structure.role == LockRole::Awaited || !owner->waits) {
        first.granted = false;
        first.session = owner->session;
        owner->waits = std::move(first);
    }
}

/// When a heading was left out of the text, its locks stand under the transaction before it. Their ids tell.
void distributeAll(Deadlock& deadlock, std::vector<PrintedLock>& structures, std::size_t printedUnder)
{
    const auto id = deadlock.transactions[printedUnder].id;
    const bool idsHold = findIf(structures, [&](const PrintedLock& each) { return each.transactionId == id; });
    for (auto& structure : structures) {
        if (idsHold && structure.transactionId != id && !structure.transactionId.empty())
            structure.role = LockRole::Conflicting;
        distribute(deadlock, std::move(structure), printedUnder);
    }
}

Dialect dialectOf(const std::vector<PrintedTransaction>& members)
{
    const auto uses = [](const PrintedTransaction& member, LockRole role) {
        return findIf(member.structures, [role](const PrintedLock& each) { return each.role == role; }) != nullptr;
    };
    if (std::ranges::any_of(members,
                            [&](const auto& member) { return member.mariaDb || uses(member, LockRole::Conflicting); }))
        return Dialect::MariaDb;
    if (uses(members.front(), LockRole::Held) || uses(members.front(), LockRole::Unmarked))
        return Dialect::MySql8;
    return members.size() == 2 ? Dialect::MySqlOld : Dialect::Unknown;
}

void addVictimCaveats(Deadlock& deadlock)
{
    const auto& members = deadlock.transactions;
    if (deadlock.kind == DeadlockKind::TooDeep)
        deadlock.victim = 1;
    if (deadlock.victim > std::ssize(members)) {
        deadlock.caveats.push_back(
            say("The report names transaction ({}) as the victim, but does not show it.", deadlock.victim));
        deadlock.victim = 0;
    } else if (deadlock.victim == 0) {
        deadlock.caveats.push_back(say("The report does not say which transaction was rolled back."));
        if (deadlock.dialect != Dialect::MariaDb && !contains(deadlock.raw, "***") && deadlock.time.empty())
            deadlock.caveats.push_back(
                say("MySQL 8 and later log a deadlock's time, victim and headings only after SET "
                    "GLOBAL log_error_verbosity = 3."));
    } else if (deadlock.dialect == Dialect::MariaDb && deadlock.kind == DeadlockKind::Cycle) {
        const auto weights =
            mapped(members, [](const Transaction& each) { return std::int64_t{each.undoEntries} + each.lockStructs; });
        if (weights[static_cast<std::size_t>(deadlock.victim) - 1] > std::ranges::min(weights))
            deadlock.caveats.push_back(say("The victim is shown as printed, but it is not the lightest transaction. "
                                           "Some MariaDB releases name the survivor instead."));
    }
}

void addCaveats(Deadlock& deadlock)
{
    addVictimCaveats(deadlock);
    auto& caveats = deadlock.caveats;
    const auto& members = deadlock.transactions;
    if (deadlock.kind == DeadlockKind::TooDeep)
        caveats.push_back(
            say("The server gave up searching a long queue and rolled this transaction back. No cycle is proved."));
    else if (deadlock.kind == DeadlockKind::ClusterConflict)
        caveats.push_back(
            say("This is a Galera conflict: a replicated write aborted a local transaction. It is not a cycle."));
    else if (members.size() == 1)
        caveats.push_back(say("Only one transaction of this deadlock is in the text."));
    else if (members.size() == 2 && members[0].holds.empty())
        caveats.push_back(say("The report does not show what {0} holds. Older servers print only two members of a "
                              "longer cycle, so {1} may wait for {0} through a third transaction.",
                              members[0].session, members[1].session));
    for (const auto& member : members) {
        if (member.sqlCut)
            caveats.push_back(say("The statement of {} is cut short.", member.session));
        if (member.sql.empty())
            caveats.push_back(say("The statement of {} is not in the report.", member.session));
        if (!member.waits && deadlock.kind == DeadlockKind::Cycle)
            caveats.push_back(say("The lock that {} waited for is not in the report.", member.session));
    }
    if (std::ranges::any_of(members, [](const Transaction& each) { return !each.holds.empty(); }))
        caveats.push_back(lastStatementCaveat());
}

} // namespace

std::string lastStatementCaveat()
{
    return say("A report shows each transaction's last statement only. An earlier one may have taken "
               "the locks that it holds.");
}

void assembleDeadlock(Deadlock& deadlock, std::vector<PrintedTransaction> members)
{
    deadlock.dialect = dialectOf(members);
    deadlock.firstLine = members.front().sourceLine;
    deadlock.transactions.reserve(members.size());
    deadlock.raw.reserve(2 * members.back().raw.size());
    int linesBefore = 0;
    for (auto& member : members) {
        member.transaction.session = "T" + std::to_string(deadlock.transactions.size() + 1);
        member.transaction.line += linesBefore;
        for (auto& structure : member.structures)
            for (auto& lock : structure.locks)
                lock.line += linesBefore;
        deadlock.raw += member.raw;
        linesBefore += member.rawLines;
        deadlock.transactions.push_back(std::move(member.transaction));
    }
    for (std::size_t i = 0; i < members.size(); ++i)
        distributeAll(deadlock, members[i].structures, i);
    addCaveats(deadlock);
}

void overruleVictim(Deadlock& deadlock, int victim)
{
    auto printed = deadlock;
    printed.caveats.clear();
    addVictimCaveats(printed);
    std::erase_if(deadlock.caveats, [&](const std::string& caveat) { return has(printed.caveats, caveat); });
    deadlock.victim = victim;
}

int countStructures(const PrintedTransaction& printed)
{
    const auto held =
        std::ranges::count_if(printed.structures, [](const PrintedLock& each) { return each.locks.front().granted; });
    // The request is printed twice.
    return static_cast<int>(std::min(held + 1, std::ssize(printed.structures)));
}

Transaction assembleLive(PrintedTransaction printed)
{
    auto transaction = std::move(printed.transaction);
    transaction.session =
        transaction.thread > 0 ? fmt::format("thread {}", transaction.thread) : "trx " + transaction.id;
    for (auto& structure : printed.structures) {
        for (auto& lock : structure.locks) {
            lock.session = transaction.session;
            if (lock.granted)
                transaction.holds.push_back(std::move(lock));
            else
                transaction.waits = std::move(lock);
        }
    }
    return transaction;
}

void mergeRepeats(std::vector<Transaction>& live)
{
    std::map<std::pair<std::uint64_t, std::string>, std::size_t> positions;
    std::vector<Transaction> merged;
    for (auto& later : live) {
        const auto [known, isNew] = positions.try_emplace({later.thread, later.id}, merged.size());
        if (isNew || later.thread == 0) {
            merged.push_back(std::move(later));
            continue;
        }
        auto& earlier = merged[known->second];
        std::set<std::string> held;
        for (const auto& lock : later.holds)
            held.insert(lock.identity());
        std::ranges::copy_if(earlier.holds, std::back_inserter(later.holds),
                             [&](const Lock& lock) { return !held.contains(lock.identity()); });
        earlier = std::move(later);
    }
    live = std::move(merged);
}

bool CycleSplitter::waitsFor(std::size_t waiter, std::size_t holder) const
{
    const auto& wanted = m_queue[waiter].structures;
    const auto& held = m_queue[holder].structures;
    return !wanted.empty() && !held.empty() && std::ranges::any_of(held.front().locks, [&](const Lock& lock) {
        return samePlace(lock, wanted.back().locks.front());
    });
}

std::optional<Deadlock> CycleSplitter::take(bool flushing)
{
    if (m_queue.empty() || (!flushing && m_queue.size() < m_lookAhead))
        return std::nullopt;
    const auto isSame = [this](std::size_t a, std::size_t b) {
        return m_queue[a].transaction.id == m_queue[b].transaction.id;
    };
    const auto chain = CycleFinder{m_queue.size(), std::bind_front(&CycleSplitter::waitsFor, this), isSame}.from(0);
    if (!chain.closed && chain.reach == m_queue.size() && !flushing && chain.reach <= maxCycleLength) {
        m_lookAhead = 2 * chain.reach;
        return std::nullopt;
    }
    m_lookAhead = usualLookAhead;
    const auto end = m_queue.begin() + static_cast<std::ptrdiff_t>(chain.length);
    Deadlock deadlock;
    if (!chain.closed)
        deadlock.caveats.push_back(
            say("Line {}: these transactions do not close a cycle, so part of the deadlock is missing.",
                m_queue.front().sourceLine));
    assembleDeadlock(deadlock, {std::make_move_iterator(m_queue.begin()), std::make_move_iterator(end)});
    m_queue.erase(m_queue.begin(), end);
    return deadlock;
}

} // namespace lockscope
