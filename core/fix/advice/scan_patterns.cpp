#include "core/fix/advice/patterns.h"

#include "core/sql/fingerprint.h"
#include "core/sql/statement.h"

namespace lockscope::advice {
namespace {

/// The first statement on an edge that searches the contested table and passes the test.
std::pair<const Edge*, const Known*> findSearch(const LockFacts& facts,
                                                const std::function<bool(const Known&, const Table*)>& test)
{
    for (const auto& edge : facts.edges)
        for (const auto* statement : {&edge.holding, &edge.asking})
            if (edge.request.onRecord() && statement->locksRows() && !statement->inserts() &&
                sameName(statement->table(), edge.request.table) && test(*statement, facts.tableOf(edge.request)))
                return {&edge, statement};
    return {};
}

bool scansEverything(const Known& statement, const Table* table)
{
    if (!table || statement.where.empty() || !statement.simple())
        return false;
    const bool indexServes = std::ranges::any_of(statement.conditions, [&](const sql::Condition& condition) {
        return &condition != mismatchedCondition(statement, *table) &&
               std::ranges::any_of(table->indexes, [&](const Index& index) {
                   return sameName(index.parts.front().column, condition.column);
               });
    });
    const bool understood = std::ranges::none_of(statement.conditions, &std::string::empty, &sql::Condition::column);
    // A small table is scanned even for a list of primary keys. That is no missing index.
    if (table->clustered() && findIf(statement.conditions, [&](const sql::Condition& each) {
            return &each != mismatchedCondition(statement, *table) &&
                   sameName(each.column, table->clustered()->parts.front().column);
        }))
        return false;
    const auto access = statement.planned("type");
    return access.empty() ? understood && !indexServes
                          : (access == "ALL" || access == "index") && (statement.limit.empty() || !indexServes);
}

} // namespace

Finding missedPruning(const LockFacts& facts)
{
    const auto [edge, statement] = findSearch(facts, [](const Known& each, const Table* table) {
        if (each.plan)
            return table && table->partitions.size() > 1 &&
                   split(each.planned("partitions"), ',').size() == table->partitions.size();
        return table && table->partitions.size() > 1 &&
               std::ranges::none_of(each.conditions, [&](const sql::Condition& condition) {
                   return containsName(table->partitionColumns, condition.column);
               });
    });
    if (edge) {
        const auto& table = *facts.tableOf(edge->request);
        return Diagnosis{"missed-partition-pruning",
                         say("A statement locks gaps in every partition"),
                         {say("{} does not narrow {}, by which {} is partitioned. So it searches all {} partitions, "
                              "and locks a gap in each, even where it finds no row. {} waits for the {}.",
                              quoted(*statement), listInWords(table.partitionColumns), table.name,
                              table.partitions.size(), edge->waiter, facts.name(edge->request))}};
    }
    return std::nullopt;
}

Finding noUsableIndex(const LockFacts& facts)
{
    const auto [edge, statement] = findSearch(facts, scansEverything);
    if (!edge)
        return std::nullopt;
    const auto& table = *facts.tableOf(edge->request);
    const auto consequence = say("InnoDB locks what a statement reads, not what it changes, so at REPEATABLE READ this "
                                 "one locks every record and every gap of {}. That is why {} waits for {}.",
                                 table.name, edge->waiter, edge->blocker);
    if (const auto* condition = mismatchedCondition(*statement, table))
        return Diagnosis{"type-mismatch",
                         say("A number compared with a text column defeats its index"),
                         {say("In {}, the text column {} is compared with the number {}. The server has to convert "
                              "every row's value, and cannot use the index.",
                              quoted(*statement), condition->column, condition->value),
                          consequence}};
    return Diagnosis{"no-usable-index",
                     say("A scan with no usable index locks the whole table"),
                     {statement->plan ? say("The plan of {} reads all of {}.", quoted(*statement), table.name)
                                      : say("No index of {} starts with a column that {} searches by.", table.name,
                                            quoted(*statement)),
                      consequence}};
}

Finding queueTable(const LockFacts& facts)
{
    const auto [edge, statement] = findSearch(facts, [&](const Known& each, const Table* table) {
        Strings workers;
        for (const auto& other : facts.edges)
            for (const auto& [session, known] :
                 {std::pair(&other.waiter, &other.asking), {&other.blocker, &other.holding}})
                if (sql::fingerprint(known->text) == sql::fingerprint(each.text))
                    addOnce(workers, *session);
        // A state is a word or a small number. Any other number names one owner, whose rows are no queue.
        const bool ofOneOwner = findIf(each.conditions, [&](const sql::Condition& term) {
            return term.op == "=" && each.changes() && !each.assignment(term.column) &&
                   toNumber<std::int64_t>(term.value) > 2;
        });
        const auto claimsIt = [&](const std::string& text) { return claims(sql::analyze(text), each); };
        const bool claimed = claims(each, each) ||
                             facts.edge([&](const Edge& other) { return claims(other.asking, each); }) ||
                             (facts.replay && std::ranges::any_of(facts.replay->steps, claimsIt, &StepRecord::sql));
        // Without its definition, a table's key shows in the lock: a search by it locks that one record.
        const auto isItsKey = [&](const Edge& other) {
            return &other.asking == &each && other.request.index == "PRIMARY" && !other.request.key.fields.empty() &&
                   std::ranges::all_of(other.request.key.fields, [&](const Value& field) {
                       return findIf(each.conditions, [&](const sql::Condition& term) {
                           return term.op == "=" && sql::constantValue(term.value) == field;
                       });
                   });
        };
        return !each.limit.empty() && !each.where.empty() && !each.skipsLocks && claimed &&
               !(table ? namesOneRow(each, *table) : facts.edge(isItsKey) != nullptr) && workers.size() > 1 &&
               !ofOneOwner;
    });
    if (!edge)
        return std::nullopt;
    return Diagnosis{"queue-table",
                     say("Workers fight over the head of a queue"),
                     {say("Each worker runs {}, and so each goes for the same first row of {}. They wait in line for "
                          "it although other rows are free. Changing that row's state then moves its index record, "
                          "through gaps that the waiting workers have asked for.",
                          quoted(*statement), edge->request.table)}};
}

Finding gapThenInsert(const LockFacts& facts)
{
    const auto* edge = facts.edge([](const Edge& each) { return each.request.kind == LockKind::InsertIntention; });
    if (!edge)
        return std::nullopt;
    const auto place = edge->request.key.supremum
                           ? say("the gap at the end of {}.{}", edge->request.table, edge->request.index)
                           : say("the gap before ({}) in {}.{}",
                                 keyText(edge->request.key, fieldsOf(edge->request, facts.catalog), true),
                                 edge->request.table, edge->request.index);
    const bool queued = edge->obstacle && !edge->obstacle->granted;
    Diagnosis found{
        "gap-lock-then-insert",
        facts.deadlock ? say("Sessions lock a gap, and then insert into it") : say("A lock on a gap stops an insert"),
        {queued ? say("{} has to insert into {}, and queues behind {}, whose own waiting request covers that gap.",
                      edge->waiter, place, edge->blocker)
                : say("{} has to insert into {}. {} locked that gap, with {}. At REPEATABLE READ a locking search "
                      "locks the gaps that it passes, even when it finds no row.",
                      edge->waiter, place, edge->blocker, quoted(edge->holding))}};
    if (facts.deadlock && !queued)
        found.explanation.push_back(
            say("Gap locks do not conflict with each other, so several sessions can hold the same gap without waiting. "
                "They stop only inserts, and then each waits for the other."));
    return found;
}

} // namespace lockscope::advice
