#include "core/fix/advice/patterns.h"

namespace lockscope::advice {
namespace {

/// A secondary record ends with the key of its row.
bool sameRow(const Lock& secondary, const Lock& clustered, const Table* table)
{
    if (!secondary.key.known() || !clustered.key.known())
        return true;
    if (!table)
        return std::ranges::all_of(clustered.key.fields,
                                   [&](const Value& value) { return has(secondary.key.fields, value); });
    const auto names = mapped(table->recordFields(secondary.index), &RecordField::name);
    const auto keyFields = table->recordFields(clustered.index);
    for (std::size_t i = 0; i < std::min(keyFields.size(), clustered.key.fields.size()); ++i) {
        const auto at = static_cast<std::size_t>(std::ranges::find(names, keyFields[i].name) - names.begin());
        if (at >= secondary.key.fields.size() || secondary.key.fields[at] != clustered.key.fields[i])
            return false;
    }
    return true;
}

} // namespace

Finding sharedThenExclusive(const LockFacts& facts)
{
    const auto* edge = !facts.deadlock ? nullptr : facts.edge([&](const Edge& each) {
        const bool sameRecord = facts.edge([&](const Edge& other) {
            return &other != &each && other.request.resource() == each.request.resource();
        }) != nullptr;
        return each.request.exclusive() && each.request.coversRecord() && each.obstacle && each.obstacle->mode == "S" &&
               sameRecord;
    });
    if (!edge)
        return std::nullopt;
    Diagnosis found{"shared-then-exclusive",
                    say("A shared lock is taken first, and an exclusive one later"),
                    {say("{} took the {}, with {}. Shared locks do not conflict, so nobody waited then. But an "
                         "exclusive lock has to wait for every other lock on the record: {} waits for {} to let go, "
                         "and {} asks for the same record before it does.",
                         edge->blocker, facts.name(*edge->obstacle), quoted(edge->holding), edge->waiter, edge->blocker,
                         edge->blocker)}};
    if (edge->holding.text.empty())
        found.explanation.push_back(
            say("A shared lock comes from a read in share mode or at SERIALIZABLE, from a foreign key check for a "
                "child row, or from an insert that met a duplicate key."));
    return found;
}

/// A merge opens its table once for each index, and locks entries of rows that it then passes over.
Finding indexMerge(const LockFacts& facts)
{
    const auto* merging =
        !facts.deadlock ? nullptr : findIf(facts.deadlock->transactions, [&](const Transaction& each) {
            const auto statement = sql::analyze(each.sql);
            if (facts.replay)
                return facts.edge([&](const Edge& edge) {
                    return edge.request.session == each.session && edge.asking.planned("type") == "index_merge";
                }) != nullptr;
            return each.tablesInUse > 2 && each.waits && each.waits->partition.empty() && statement.simple() &&
                   !statement.inserts() && statement.conditions.size() > 1;
        });
    const auto& first = facts.edges.empty() ? Lock() : facts.edges.front().request;
    if (!merging || !facts.edge([&](const Edge& each) {
            return each.request.table == first.table && each.request.index != first.index;
        }))
        return std::nullopt;
    return Diagnosis{
        "different-indexes",
        say("Two statements reach one row through different indexes"),
        {facts.replay
             ? say("The query plan of {} is an index merge.", merging->session)
             : say("{} has {} table handles open for a statement on one table, which points to an index merge.",
                   merging->session, merging->tablesInUse),
         say("A merge locks entries in each of its indexes, for other rows too, and then their primary "
             "records. One index on all the columns of the condition ends that.")}};
}

Finding differentIndexes(const LockFacts& facts)
{
    const auto isClustered = [&](const Lock& lock) {
        return facts.tableOf(lock) ? facts.tableOf(lock)->isClustered(lock.index)
                                   : lock.index == "PRIMARY" || lock.index == hiddenClusteredIndex;
    };
    for (const auto& viaSecondary : facts.deadlock ? facts.edges : std::vector<Edge>()) {
        const auto* table = facts.tableOf(viaSecondary.request);
        const auto* viaPrimary = !isClustered(viaSecondary.request) ? nullptr : facts.edge([&](const Edge& each) {
            return each.request.table == viaSecondary.request.table && each.request.coversRecord() &&
                   !isClustered(each.request) && sameRow(each.request, viaSecondary.request, table);
        });
        if (!viaPrimary)
            continue;
        const auto& row = viaSecondary.request;
        Diagnosis found{
            "different-indexes",
            say("Two statements reach one row through different indexes"),
            {say("{0} and {1} both need {2} of {3}, and lock its two index records in opposite orders. {0} has the "
                 "record in {4}, and needs the one in {5} because it changes or deletes that index's entry. {1} came "
                 "through {5}: it has that record, and needs the one in {4}.",
                 viaPrimary->waiter, viaSecondary.waiter,
                 row.key.known() ? say("the row ({})", keyText(row.key, fieldsOf(row, facts.catalog), true))
                                 : say("a row"),
                 row.table, row.index, viaPrimary->request.index)}};
        const auto* member = findIf(facts.deadlock->transactions,
                                    [&](const Transaction& each) { return each.session == viaSecondary.waiter; });
        if (viaSecondary.asking.planned("type") == "index_merge")
            found.explanation.push_back(say("The plan of {} is an index merge of {}: it locks records in each of them, "
                                            "for other rows too, before it gets to the row.",
                                            viaSecondary.waiter,
                                            replaceAll(viaSecondary.asking.planned("key"), ",", say(" and "))));
        else if (!viaSecondary.asking.plan && member && member->tablesInUse > 2 && viaSecondary.asking.simple())
            found.explanation.push_back(
                say("{} has {} table handles open for a statement on one table, which points to an index merge.",
                    viaSecondary.waiter, member->tablesInUse));
        // The search of an UPDATE or a DELETE takes no shared locks.
        const auto& held = viaPrimary->obstacle;
        if (held && !held->exclusive() && viaSecondary.asking.changes() && viaSecondary.asking.simple())
            found.explanation.push_back(say(
                "The lock of {} in {} is shared, so it most likely comes from an earlier statement of its transaction.",
                viaSecondary.waiter, held->index));
        else
            found.explanation.push_back(say("A statement takes its locks one at a time, so this needs no transaction: "
                                            "two single statements are enough."));
        return found;
    }
    return std::nullopt;
}

Finding oppositeOrder(const LockFacts& facts)
{
    const auto& edges = facts.edges;
    const bool onRows = std::ranges::all_of(edges, [](const Edge& edge) { return edge.request.coversRecord(); });
    const bool onePlace = std::ranges::all_of(edges, [&](const Edge& edge) {
        return edge.request.key.known() && edge.request.resource() == edges.front().request.resource();
    });
    if (!facts.deadlock || edges.size() < 2 || !onRows || onePlace)
        return std::nullopt;
    const auto steps = mapped(edges, [&](const Edge& edge) {
        return say("{} wants the {}, which {} has", edge.waiter, facts.name(edge.request), edge.blocker);
    });
    return Diagnosis{"opposite-order",
                     say("The same rows are locked in different orders"),
                     {join(steps, "; ") + ".", say("Each holds a row that another needs next. Had they all locked the "
                                                   "rows in one order, the later ones would simply have waited.")}};
}

} // namespace lockscope::advice
