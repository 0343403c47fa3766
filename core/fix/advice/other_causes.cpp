#include "core/fix/advice/patterns.h"

// A report shows each transaction's last statement only, so it seldom says what took the lock that is waited for.
namespace lockscope::advice {
namespace {

const Transaction* holderOn(const LockFacts& facts, const Edge& edge)
{
    return findIf(facts.deadlock->transactions, [&](const Transaction& each) { return each.session == edge.blocker; });
}

bool isUnexplained(const LockFacts& facts, const Edge& edge)
{
    const auto* holder = facts.deadlock && !facts.replay ? holderOn(facts, edge) : nullptr;
    return holder && edge.request.onRecord() && edge.holding.text.empty() && !holder->logged.whole &&
           holder->earlierStatements.empty();
}

Strings childrenOf(const LockFacts& facts, const std::string& parent)
{
    Strings children;
    for (const auto& table : facts.catalog.tables)
        if (findIf(table.foreignKeys, [&](const ForeignKey& key) { return sameName(key.parent, parent); }))
            children.push_back(table.name);
    return children;
}

/// A child's INSERT or UPDATE leaves an undo entry, and share-locks just the record of its parent.
bool mayBeParentCheck(const LockFacts& facts, const Edge& edge)
{
    return isUnexplained(facts, edge) && edge.obstacle && edge.obstacle->mode == "S" &&
           edge.obstacle->kind == LockKind::Record && holderOn(facts, edge)->undoEntries > 0;
}

} // namespace

Finding likelyForeignKey(const LockFacts& facts)
{
    const auto* edge = facts.edge([&](const Edge& each) {
        return mayBeParentCheck(facts, each) && each.request.exclusive() && !each.asking.inserts() &&
               (!facts.tableOf(each.request) || !childrenOf(facts, each.request.table).empty());
    });
    if (!edge)
        return std::nullopt;
    const auto children = childrenOf(facts, edge->request.table);
    return Diagnosis{
        "foreign-key-parent",
        say("A child row's foreign key share-locks its parent"),
        {say("{} holds the {}, and had already changed a row. Most likely it wrote a row of {}, whose foreign key "
             "share-locks the parent until the transaction ends. Any number of sessions can share that lock, and then "
             "none of them can update the parent, as {} of {} tries to.",
             edge->blocker, facts.name(*edge->obstacle),
             children.empty() ? say("a child table") : listInWords(children), quoted(edge->asking), edge->waiter)}};
}

void addOtherCauses(const LockFacts& facts, Diagnosis& found)
{
    Strings fitting;
    for (const auto& edge : facts.edges) {
        // Only the definition tells whether an index has led a search to this row, or a scan.
        const auto namesTheRow = [&](const sql::Condition& term) {
            return std::ranges::any_of(edge.request.key.fields,
                                       [&](const Value& field) { return field && contains(term.value, *field); });
        };
        if (!facts.replay && !facts.tableOf(edge.request) && edge.request.index == "PRIMARY" &&
            edge.request.coversRecord() && edge.asking.simple() && !edge.asking.conditions.empty() &&
            !findIf(edge.asking.conditions, namesTheRow) && found.pattern == "opposite-order") {
            addOnce(fitting, "no-usable-index");
            found.question = say("Does {} have an index for {}? Its CREATE TABLE would settle that.",
                                 edge.request.table, quoted(edge.asking));
        }
        if (!isUnexplained(facts, edge) || !edge.obstacle)
            continue;
        const auto& held = *edge.obstacle;
        const auto* table = facts.tableOf(held);
        const auto* index = table ? table->index(held.index) : nullptr;
        const bool mayBeUnique = !index || index->unique;
        const bool wrote = holderOn(facts, edge)->undoEntries > 0;
        const bool inserts = edge.request.kind == LockKind::InsertIntention;
        const auto before = fitting.size();
        const auto add = [&](bool fits, const char* pattern) {
            if (fits)
                addOnce(fitting, pattern);
        };
        if (held.mode == "S") {
            add(mayBeParentCheck(facts, edge), "foreign-key-parent");
            add(true, inserts ? "gap-lock-then-insert" : "shared-then-exclusive");
            add(mayBeUnique && !held.key.supremum, "duplicate-key-shared-lock");
            add(wrote, "subquery-shared-lock");
            add(wrote, "insert-select");
        } else if (held.coversGap()) {
            add(inserts, "gap-lock-then-insert");
            add(inserts && mayBeUnique && wrote && held.index != "PRIMARY", "upsert-second-unique-key");
            add(mayBeUnique && held.deleteMarked, "delete-reinsert");
            add(held.kind == LockKind::NextKey && (table ? table->isClustered(held.index) : held.index == "PRIMARY"),
                "no-usable-index");
        }
        if (found.question.empty() && fitting.size() > before)
            found.question = say(
                "Before {}, what does the transaction of {} send that locks {}? Look in its code for {}.",
                facts.statementOf(edge.blocker) ? quoted(*facts.statementOf(edge.blocker)) : say("its last statement"),
                edge.blocker, held.table,
                held.mode == "S" ? say("a write to a child table, a read in share mode, an INSERT that meets a "
                                       "duplicate, or a subquery in a write")
                                 : say("a FOR UPDATE read, an UPDATE or a DELETE, and check which index it uses"));
    }
    std::erase(fitting, found.pattern);
    found.otherCauses = std::move(fitting);
    if (found.otherCauses.empty())
        found.question.clear();
}

} // namespace lockscope::advice
