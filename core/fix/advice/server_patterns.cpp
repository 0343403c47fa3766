#include "core/fix/advice/patterns.h"

#include "core/sql/fingerprint.h"
#include "core/sql/statement.h"

#include <set>

namespace lockscope::advice {

Finding noCycle(const LockFacts& facts)
{
    if (!facts.deadlock || facts.deadlock->kind == DeadlockKind::Cycle)
        return std::nullopt;
    if (facts.deadlock->kind == DeadlockKind::ClusterConflict)
        return Diagnosis{
            "cluster-conflict",
            say("A replicated write aborted a local transaction"),
            {say("Two nodes of the cluster changed the same rows at once. The write that was already certified wins, "
                 "and the local transaction gets a deadlock error although nobody waited in a circle.")}};
    return Diagnosis{"long-queue",
                     say("The queue for one lock grew too long to search"),
                     {say("So many transactions were waiting that the server gave up looking for a cycle, and rolled "
                          "the newest one back. The cause is the pile-up on one hot row or table.")}};
}

Finding metadataLocks(const LockFacts& facts)
{
    const auto onMetadata = [](const Edge& edge) { return edge.request.kind == LockKind::Metadata; };
    const auto* first = facts.edge([&](const Edge& edge) { return onMetadata(edge) && edge.request.exclusive(); });
    if (!first && !(first = facts.edge(onMetadata)))
        return std::nullopt;
    if (facts.deadlock)
        return Diagnosis{"metadata-deadlock",
                         say("A deadlock on a table's definition"),
                         {say("{} waits to get {} to itself, until every open transaction that has used it ends. One "
                              "of those then asked for a stronger lock on the table, and queued behind {}.",
                              first->waiter, first->request.table, first->waiter)}};
    Strings behind;
    for (const auto& edge : facts.edges)
        if (onMetadata(edge) && edge.blocker == first->waiter)
            addOnce(behind, edge.waiter);
    Diagnosis found{
        "metadata-pile-up",
        say("Statements pile up behind a metadata lock"),
        {say("{} holds a metadata lock on {}. A transaction keeps one on every table that it has used, even for a "
             "plain SELECT, until it ends; LOCK TABLES keeps one until UNLOCK TABLES. {} of {} has to wait for that.",
             first->blocker == say("another transaction") ? say("Another transaction") : first->blocker,
             first->request.table, quoted(first->asking), first->waiter)}};
    if (!behind.empty())
        found.explanation.push_back(say("While {} waits, every new statement on the table queues behind it, reads "
                                        "included: here {}. The session to end is {}.",
                                        first->waiter, listInWords(behind), first->blocker));
    return found;
}

Finding namedLocks(const LockFacts& facts)
{
    const auto* edge = facts.edge([](const Edge& each) { return each.request.kind == LockKind::User; });
    if (!edge)
        return std::nullopt;
    return Diagnosis{"named-lock",
                     facts.deadlock ? say("Named locks are taken in opposite orders") : say("A named lock is in use"),
                     {say("{} waits in GET_LOCK for '{}', which {} holds. Only RELEASE_LOCK or the end of the "
                          "connection frees a named lock; COMMIT and ROLLBACK do not.",
                          edge->waiter, edge->request.table, edge->blocker)}};
}

Finding autoIncrement(const LockFacts& facts)
{
    const auto* edge = facts.edge([](const Edge& each) { return each.request.kind == LockKind::AutoInc; });
    if (!edge)
        return std::nullopt;
    return Diagnosis{
        "auto-inc",
        say("Inserts wait for the table's AUTO-INC lock"),
        {say("{} waits for the AUTO-INC lock of {}. Unless innodb_autoinc_lock_mode is 2, an insert whose number of "
             "rows is not known in advance, such as INSERT ... SELECT, keeps that lock until the statement ends. If it "
             "waits for a row meanwhile, every other insert into the table waits too.",
             edge->waiter, edge->request.table)}};
}

Finding largeBatch(const LockFacts& facts)
{
    constexpr std::uint64_t manyRows = 2000;
    const auto* edge = facts.deadlock ? nullptr : facts.edge([&](const Edge& each) {
        const auto* blocker = facts.frame.session(each.blocker);
        return blocker && blocker->rowsLocked >= manyRows;
    });
    if (!edge)
        return std::nullopt;
    const auto& blocker = *facts.frame.session(edge->blocker);
    Diagnosis found{"large-batch",
                    say("One transaction locks a large part of the table"),
                    {say("{} has {} rows locked to change {}, with {}. Whoever writes any of them waits until it ends.",
                         blocker.name, grouped(blocker.rowsLocked), grouped(blocker.rowsChanged),
                         edge->holding.text.empty() ? quoted(sql::analyze(blocker.sql)) : quoted(edge->holding))}};
    if (blocker.rowsChanged * 10 < blocker.rowsLocked)
        found.explanation.push_back(say("InnoDB locks what a statement reads, not what it changes, so it most likely "
                                        "has no good index. `lockscope preflight` shows its plan."));
    if (blocker.activity == Activity::Idle)
        found.explanation.push_back(say("It is running no statement now, but has not committed."));
    return found;
}

Finding hotRow(const LockFacts& facts)
{
    constexpr std::size_t crowd = 3;
    // A holder that has only just come is one of the crowd, and no transaction that idles.
    const auto isPassing = [&](const Edge& each) {
        const auto* blocker = facts.frame.session(each.blocker);
        return blocker && !blocker->transactionId.empty() &&
               (blocker->activity == Activity::Waiting || blocker->ageSeconds <= 2 ||
                sql::fingerprint(each.holding.text) == sql::fingerprint(each.asking.text));
    };
    std::map<std::string, std::set<std::string>> queues;
    for (const auto& edge : facts.edges)
        if (edge.request.coversRecord())
            queues[edge.request.resource()].insert(edge.waiter);
    const auto* edge = facts.deadlock || facts.replay ? nullptr : facts.edge([&](const Edge& each) {
        const auto& queue = queues[each.request.resource()];
        const auto* blocker = facts.frame.session(each.blocker);
        // The holder has queued like the others, so it is hardly older than the longest wait.
        const auto isAsOld = [&](const std::string& name) {
            return facts.frame.session(name) && facts.frame.session(name)->ageSeconds + 1 >= blocker->ageSeconds;
        };
        return queue.size() >= crowd && !queue.contains(each.blocker) && isPassing(each) && findIf(queue, isAsOld) &&
               blocker->ageSeconds <= std::ssize(queue);
    });
    if (!edge)
        return std::nullopt;
    return Diagnosis{"hot-row",
                     say("Many transactions queue for one row"),
                     {say("{} sessions wait for the {}, with {}. Each keeps it until it commits, so they run one at a "
                          "time for all of that while.",
                          queues[edge->request.resource()].size(), facts.name(edge->request), quoted(edge->asking))}};
}

Finding idleTransaction(const LockFacts& facts)
{
    const auto* edge = facts.deadlock ? nullptr : facts.edge([&](const Edge& each) {
        const auto* blocker = facts.frame.session(each.blocker);
        return blocker && blocker->activity == Activity::Idle;
    });
    if (!edge)
        return std::nullopt;
    return Diagnosis{"idle-transaction",
                     say("An open transaction holds a lock while it does nothing"),
                     {say("{} waits for the {}. {} is running no statement, but its transaction is still open, and row "
                          "locks last until COMMIT or ROLLBACK.",
                          edge->waiter, facts.name(edge->request), edge->blocker)}};
}

} // namespace lockscope::advice
