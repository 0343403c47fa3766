#include "core/fix/advice/patterns.h"

namespace lockscope::advice {
namespace {

/// A session, a lock that it holds or wants, and the statement behind that lock.
struct Side {
    std::string session;
    const Lock& lock;
    const Known& statement;
};

std::optional<Side> findSide(const LockFacts& facts, const std::function<bool(const Lock&, const Known&)>& test)
{
    for (const auto& edge : facts.edges) {
        if (edge.obstacle && test(*edge.obstacle, edge.holding))
            return Side{edge.blocker, *edge.obstacle, edge.holding};
        if (test(edge.request, edge.asking))
            return Side{edge.waiter, edge.request, edge.asking};
    }
    return std::nullopt;
}

bool isUpsert(const sql::Statement& statement)
{
    return statement.upsert || statement.verb == sql::Verb::Replace;
}

} // namespace

Finding insertSelect(const LockFacts& facts)
{
    const auto readsIt = [](const Lock& lock, const Known& statement) {
        return lock.mode == "S" && lock.onRecord() && statement.readLock == sql::ReadLock::None &&
               (statement.writes() || statement.verb == sql::Verb::Ddl) && statement.tables.size() > 1 &&
               std::any_of(statement.tables.begin() + 1, statement.tables.end(),
                           [&](const sql::RowSource& each) { return sameName(each.name, lock.table); });
    };
    auto found = findSide(facts, readsIt);
    // A report does not say which statement took a lock, but the one that the holder is in reads that very table.
    const auto* edge = facts.edge([&](const Edge& each) {
        const auto* current = facts.statementOf(each.blocker);
        return each.obstacle && each.holding.text.empty() && current && readsIt(*each.obstacle, *current);
    });
    const auto side = found || !edge ? found : Side{edge->blocker, *edge->obstacle, *facts.statementOf(edge->blocker)};
    if (side && side->statement.changes())
        return Diagnosis{
            "subquery-shared-lock",
            say("A subquery or a join in a write locks the rows that it reads"),
            {say("{} of {} changes {} and only reads {}. Inside a write, that read takes a shared lock on every record "
                 "that it passes, and waits for rows that others have inserted or changed: here the {}.",
                 quoted(side->statement), side->session, side->statement.table(), side->lock.table,
                 facts.name(side->lock))}};
    if (!side)
        return std::nullopt;
    return Diagnosis{
        "insert-select",
        say("INSERT ... SELECT locks the rows that it reads"),
        {say(
            "{} of {} only reads {}, but at REPEATABLE READ it takes a shared lock on every record that it reads "
            "there, and keeps it until the transaction ends. Writers of those rows wait for it, and it waits for them.",
            quoted(side->statement), side->session, side->lock.table)}};
}

Finding foreignKey(const LockFacts& facts)
{
    const auto side = findSide(facts, [&](const Lock& lock, const Known& statement) {
        const auto* written = facts.catalog.table(statement.table());
        if (!lock.onRecord() || (!statement.writes() && statement.verb != sql::Verb::Call))
            return false;
        // With no definitions, a shared lock on a table that a write does not name has hardly another source.
        if (statement.writes() && (!written || !facts.tableOf(lock)) &&
            !containsName(facts.catalog.views, statement.table()))
            return !statement.tables.empty() && !statement.uses(lock.table) &&
                   (lock.mode == "S" || statement.verb == sql::Verb::Delete);
        const auto origins = sql::originsOf(lock, statement, facts.catalog);
        return !origins.empty() && std::ranges::all_of(origins, &sql::LockOrigin::isForeignKey);
    });
    if (!side)
        return std::nullopt;
    const auto* locked = facts.tableOf(side->lock);
    const auto origins = sql::originsOf(side->lock, side->statement, facts.catalog);
    const bool onChild =
        origins.empty() ? side->lock.exclusive() : origins.front().kind == sql::LockOrigin::Kind::Children;
    Diagnosis found{onChild ? "foreign-key-cascade" : "foreign-key-parent",
                    onChild ? say("A foreign key carries a change on to the child rows")
                            : say("A child row's foreign key share-locks its parent"),
                    {}};
    found.explanation.push_back(
        onChild
            ? say("{} of {} names only {}, but has to check or change the rows of {} that refer to it, and so needs "
                  "the {}. It goes from parent to child, against anyone who holds a child and wants the parent.",
                  quoted(side->statement), side->session, side->statement.table(), side->lock.table,
                  facts.name(side->lock))
            : say("{} of {} names only {}, but the check that its parent row exists needs the {}, until the "
                  "transaction ends. Any number of sessions can share that lock, and then none of them can update the "
                  "parent.",
                  quoted(side->statement), side->session, side->statement.table(), facts.name(side->lock)));
    if (!locked)
        found.explanation.push_back(say("The foreign key is deduced, since the tables' definitions are not known. A "
                                        "trigger can take the same locks."));
    return found;
}

Finding deleteAndReinsert(const LockFacts& facts)
{
    const auto deletes = [&](const std::string& table) {
        return facts.edge([&](const Edge& each) {
            return (each.asking.verb == sql::Verb::Delete && each.asking.uses(table)) ||
                   (each.holding.verb == sql::Verb::Delete && each.holding.uses(table));
        }) != nullptr;
    };
    const auto deletedEarlier = [&](const Edge& edge) {
        return facts.replay && std::ranges::any_of(facts.replay->steps, [&](const StepRecord& step) {
                   const auto statement = sql::analyze(step.sql);
                   return statement.verb == sql::Verb::Delete && statement.uses(edge.request.table) &&
                          step.affected.value_or(0) > 0;
               });
    };
    const auto* edge = facts.edge([&](const Edge& each) {
        const bool checksDuplicate = each.request.mode == "S" || (each.obstacle && each.obstacle->mode == "S" &&
                                                                  each.request.kind == LockKind::InsertIntention);
        return each.asking.verb == sql::Verb::Insert && each.asking.uses(each.request.table) && checksDuplicate &&
               (each.request.deleteMarked || deletes(each.request.table) || deletedEarlier(each));
    });
    if (!edge)
        return std::nullopt;
    return Diagnosis{
        "delete-reinsert",
        say("A unique key is deleted and inserted again"),
        {say("A deleted record stays in {} until it is purged. To check for a duplicate, an insert of the same key "
             "takes a shared lock on it, and in a secondary index on the record after it and their gaps. So {} of {} "
             "meets locks on keys other than its own, and waits for {}.",
             edge->request.table + "." + edge->request.index, quoted(edge->asking), edge->waiter, edge->blocker)}};
}

Finding upsertOnUniqueKey(const LockFacts& facts)
{
    const auto* edge = facts.edge([&](const Edge& each) {
        const auto* table = facts.tableOf(each.request);
        const bool secondKey = table ? std::ranges::count_if(table->indexes, &Index::unique) > 1
                                     : each.request.index != "PRIMARY" || each.request.key.supremum;
        const auto* blocker = facts.frame.session(each.blocker);
        const bool blockerUpserts =
            each.holding.text.empty() ? blocker && isUpsert(sql::analyze(blocker->sql)) : isUpsert(each.holding);
        return each.request.kind == LockKind::InsertIntention && secondKey && blockerUpserts;
    });
    if (!edge)
        return std::nullopt;
    return Diagnosis{
        "upsert-second-unique-key",
        say("Upserts on different keys collide on gaps"),
        {say("{} has a unique key besides its primary key. When ON DUPLICATE KEY UPDATE or REPLACE meets a duplicate "
             "there, it locks that record together with the gap before it, and on MySQL 8 also the end of the primary "
             "key. Those locks last until the transaction ends, even at READ COMMITTED.",
             edge->request.table),
         say("{} of {} has to insert into such a gap, in {}, and waits for {} although they use different keys.",
             quoted(edge->asking), edge->waiter, edge->request.index, edge->blocker)}};
}

Finding duplicateKeyShare(const LockFacts& facts)
{
    const auto mayBeUnique = [&](const Lock& lock) {
        const auto* index = facts.tableOf(lock) ? facts.tableOf(lock)->index(lock.index) : nullptr;
        return index ? index->unique : lock.index != hiddenClusteredIndex;
    };
    // Inserts that each wait for a key that the other has just inserted have only met in different orders.
    if (facts.deadlock && std::ranges::all_of(facts.edges, [](const Edge& edge) {
            return edge.request.coversRecord() && !edge.request.exclusive() &&
                   (!edge.obstacle || edge.obstacle->exclusive());
        }))
        return std::nullopt;
    auto side = findSide(facts, [&](const Lock& lock, const Known& statement) {
        return lock.mode == "S" && lock.onRecord() && statement.verb == sql::Verb::Insert &&
               sameName(statement.table(), lock.table) && mayBeUnique(lock) &&
               sql::originsOf(lock, statement, facts.catalog).empty();
    });
    // Where the earlier statement is unknown: inserts that all wait to enter one share-locked gap took that lock
    // themselves.
    const auto* inserting = facts.edge([&](const Edge& edge) {
        return edge.request.kind == LockKind::InsertIntention && edge.obstacle && edge.obstacle->mode == "S" &&
               edge.holding.text.empty() && mayBeUnique(edge.request);
    });
    const bool allInsert = facts.deadlock && std::ranges::all_of(facts.edges, [](const Edge& edge) {
                               return edge.asking.verb == sql::Verb::Insert;
                           });
    if (!side && (!inserting || !allInsert))
        return std::nullopt;
    Diagnosis found{"duplicate-key-shared-lock",
                    say("A duplicate key leaves a shared lock behind"),
                    {say("An insert that meets an existing or uncommitted key takes a shared lock on it, also with "
                         "INSERT IGNORE, and keeps it until its transaction ends: here the {}.",
                         facts.name(side ? side->lock : *inserting->obstacle))}};
    if (facts.deadlock)
        found.explanation.push_back(
            allInsert ? say("When the first inserter rolls back, all who waited for it get their shared locks at once. "
                            "Each then has to insert into the gap that the others have locked.")
                      : say("Several sessions hold that shared lock, and each then asks for an exclusive one, which "
                            "the others' shared locks forbid."));
    if (!side)
        found.explanation.push_back(say(
            "The report does not show what took the shared locks. A read in share mode would leave the same ones."));
    return found;
}

} // namespace lockscope::advice
