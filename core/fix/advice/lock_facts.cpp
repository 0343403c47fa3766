#include "core/fix/advice/lock_facts.h"

#include "core/base/model/describe.h"
#include "core/input/trace/lock_taker.h"
#include "core/scenario/scenario.h"
#include "core/sql/binding.h"

namespace lockscope::advice {
namespace {

Known knownStep(const Recording* replay, int number, const std::string& otherwise)
{
    const auto* step = replay ? replay->step(number) : nullptr;
    if (!step)
        return {sql::analyze(otherwise)};
    return {sql::analyze(step->sql), step->plan ? &*step->plan : nullptr, false,
            provenanceOf(step->note) == Provenance::Guessed};
}

/// The blocker's statement that took the lock, where the source leaves no doubt.
std::string holdingStatement(const Wait& wait, const Lock& lock, const Deadlock* deadlock, const Catalog& catalog)
{
    const auto* member =
        deadlock ? findIf(deadlock->transactions, [&](const Transaction& each) { return each.session == wait.blocker; })
                 : nullptr;
    if (!member)
        return wait.likelyCause;
    const auto taker = trace::takerOf(lock, *member, catalog);
    return taker && taker->certain ? taker->sql : "";
}

} // namespace

std::string Known::planned(std::string_view column) const
{
    for (std::size_t i = 0; plan && !plan->rows.empty() && i < plan->columns.size(); ++i)
        if (sameName(plan->columns[i], column))
            return plan->rows.front().at(i).value_or("");
    return {};
}

std::string LockFacts::name(const Lock& lock) const
{
    return lockName(lock, catalog);
}

const Known* LockFacts::statementOf(const std::string& session) const
{
    const auto* own = edge([&](const Edge& each) { return each.waiter == session; });
    return own ? &own->asking : nullptr;
}

LockFacts gatherEvidence(const Frame& frame, const Catalog& catalog, const Deadlock* deadlock, const Recording* replay)
{
    LockFacts facts{catalog, frame, {}, deadlock, replay};
    constexpr std::size_t mostEdges = 200;
    for (const auto& wait : frame.waits) {
        const auto* request = frame.lock(wait.request);
        const auto* obstacle = frame.lock(wait.obstacle);
        const auto* waiter = frame.session(wait.waiter);
        if (request && facts.edges.size() < mostEdges)
            facts.edges.push_back(
                {wait.waiter, wait.blocker.empty() ? say("another transaction") : wait.blocker, *request,
                 obstacle ? std::optional(*obstacle) : std::nullopt,
                 knownStep(replay, waiter ? waiter->step : 0, waiter ? waiter->sql : ""),
                 knownStep(replay, obstacle ? obstacle->step : 0,
                           holdingStatement(wait, obstacle ? *obstacle : *request, deadlock, catalog))});
    }
    for (auto& edge : facts.edges)
        edge.holding.deduced = !replay || !edge.obstacle || !replay->step(edge.obstacle->step);
    return facts;
}

std::string quoted(const sql::Statement& statement)
{
    constexpr std::size_t longest = 90;
    return statement.text.empty() ? say("an earlier statement")
                                  : fmt::format("“{}”", elide(squeeze(statement.text), longest));
}

std::string quoted(const Known& statement)
{
    const auto text = quoted(static_cast<const sql::Statement&>(statement));
    if (statement.guessed)
        return say("{} (a guess)", text);
    return statement.deduced && !statement.text.empty() ? say("{} (most likely)", text) : text;
}

std::vector<sql::Condition> conditionsOn(const sql::Statement& statement, const Table& table)
{
    const auto* own =
        findIf(statement.tables, [&](const sql::RowSource& each) { return sameName(each.name, table.name); });
    auto conditions = statement.conditions;
    std::erase_if(conditions, [&](const sql::Condition& each) {
        return !own || !table.column(each.column) ||
               (!each.qualifier.empty() && !sameName(each.qualifier, own->alias.empty() ? own->name : own->alias));
    });
    return conditions;
}

bool namesOneRow(const sql::Statement& statement, const Table& table)
{
    return table.uniqueKeyAmong(equalityColumns(statement, table)) != nullptr;
}

bool claims(const sql::Statement& later, const sql::Statement& search)
{

    return later.changes() && sameName(later.table(), search.table()) &&
           (later.verb == sql::Verb::Delete || std::ranges::any_of(later.assignments, [&](const sql::Assignment& each) {
                return sql::conditionReads(search, each.column);
            }));
}

Strings primaryKeyValues(const sql::Statement& statement, const Table& table)
{
    const auto conditions = conditionsOn(statement, table);
    Strings values;
    for (const auto& column : table.clustered() ? table.clustered()->columns() : Strings()) {
        const auto* term = findIf(
            conditions, [&](const sql::Condition& each) { return each.op == "=" && sameName(each.column, column); });
        if (!term)
            return {};
        values.push_back(term->value);
    }
    return values;
}

bool guardsItsChange(const sql::Statement& statement)
{
    return std::ranges::any_of(statement.assignments, [&](const sql::Assignment& each) {
        return sql::conditionReads(statement, each.column);
    });
}

Strings equalityColumns(const sql::Statement& statement, const Table& table)
{
    Strings columns;
    for (const auto& condition : conditionsOn(statement, table))
        if (condition.op == "=")
            addOnce(columns, table.column(condition.column)->name);
    return columns;
}

const sql::Condition* mismatchedCondition(const sql::Statement& statement, const Table& table)
{
    return findIf(statement.conditions, [&](const sql::Condition& condition) {
        const auto* column = table.column(condition.column);
        return column && column->isText() && table.isIndexed(column->name) &&
               std::ranges::any_of(sql::bracketedList(condition.value), looksNumeric);
    });
}

const Column* columnBehind(const sql::Statement& read, const std::string& variable, const Table& table)
{
    const auto at = static_cast<std::size_t>(std::ranges::find(read.into, variable) - read.into.begin());
    if (at >= read.into.size() || at >= read.selected.size())
        return nullptr;
    const auto& item = read.tree->scopes.front().selected[at];
    const bool extreme = item.kind == sql::Expression::Kind::Call && (item.name == "MIN" || item.name == "MAX") &&
                         item.operands.size() == 1;
    const auto& column = extreme ? item.operands.front() : item;
    return column.kind == sql::Expression::Kind::Column ? table.column(column.name) : nullptr;
}

} // namespace lockscope::advice
