#include "core/run/explore/find_or_create.h"

#include "core/run/replay/in_turn.h"
#include "core/sql/binding.h"

namespace lockscope {
namespace {

bool countsRows(const sql::Statement& read)
{
    return read.selected.size() == 1 && sql::analyzeExpression(read.selected.front()).applies({"COUNT"});
}

/// Set if the read asks for nothing but values that the INSERT then writes.
std::optional<FindOrCreate> sharedKey(const sql::Statement& read, const sql::Statement& insert, const Table& table)
{
    if (read.verb != sql::Verb::Select || !read.simple() || !read.into.empty() || read.conditions.empty() ||
        !sameName(read.table(), table.name))
        return std::nullopt;
    FindOrCreate found{.table = table.name};
    for (const auto& condition : read.conditions) {
        const auto inserted = sql::insertedValue(insert, table, condition.column);
        // ORMs add terms such as `deleted_at IS NULL`, which the new row meets by default.
        if (condition.op == "IS" && !inserted)
            continue;
        if ((condition.op != "=" && condition.op != "IS") || !inserted ||
            sql::constantValue(*inserted) != sql::constantValue(condition.value))
            return std::nullopt;
        found.columns.push_back(condition.column);
        found.values.push_back(condition.value);
    }
    found.unique = table.uniqueKeyAmong(found.columns) != nullptr;
    return found.columns.empty() ? std::nullopt : std::optional(found);
}

bool foundNothing(const StepRecord& record, const sql::Statement& read)
{
    return record.result &&
           (countsRows(read) ? record.result->rows == std::vector<Row>{{"0"}} : record.result->rows.empty());
}

} // namespace

Coverage ConditionalScenario::coverage() const
{
    Coverage assumed;
    for (const auto& each : found)
        assumed.add(
            Assumption::Kind::Reading,
            say("{} looks for a row of {} by {}, finds none and inserts it. That INSERT is treated as conditional: it "
                "runs only when the read finds nothing, and a second such row counts as wrong data.",
                each.session, each.table, listInWords(each.columns)));
    return assumed;
}

ConditionalScenario withConditionalInserts(Workbench& bench, const Scenario& scenario, std::int64_t timestamp)
{
    bench.requireContained(scenario);
    const auto catalog = bench.catalogOf(scenario.setup, timestamp);
    const auto statements = mapped(scenario.steps, [](const Step& step) { return sql::analyze(step.sql); });
    ConditionalScenario result{scenario};
    auto& steps = result.scenario.steps;
    std::map<std::string, std::vector<StepRecord>> alone;
    std::map<std::size_t, Step, std::greater<>> added;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const auto& insert = statements[at];
        const auto session = steps[at].session;
        const auto* table = catalog->table(insert.table());
        if (insert.verb != sql::Verb::Insert || !insert.simple() || insert.upsert || insert.ignore || !table ||
            insert.insertRows.size() != 1 || !steps[at].condition.empty())
            continue;
        bool adjacent = true;
        for (auto read = at; read-- > 0;) {
            if (steps[read].session != session || steps[read].isResume())
                continue;
            auto key = steps[read].condition.empty() && !added.contains(read)
                           ? sharedKey(statements[read], insert, *table)
                           : std::nullopt;
            if (!key && statements[read].writes() && statements[read].uses(table->name))
                break;
            if (!key) {
                adjacent = false;
                continue;
            }
            if (!alone.contains(session))
                alone[session] = runInTurn(bench, scenario, {session}, timestamp).steps;
            if (!foundNothing(alone[session].at(read), statements[read]))
                break;
            const auto variable = fmt::format("@found_{}", result.found.size() + 1);
            if (const auto& select = statements[read]; countsRows(select))
                steps[read].sql = select.with(
                    {select.tree->scopes[0].selected[0].span.end, select.tree->scopes[0].selected[0].span.end},
                    " INTO " + variable);
            else if (!adjacent)
                added[read] = {.session = session, .sql = fmt::format("SET {} = @affected", variable)};
            steps[at].condition = (adjacent && !countsRows(statements[read]) ? "@affected" : variable) + " = 0";
            std::tie(key->session, key->readLine, key->insertLine) =
                std::tuple(session, steps[read].line, steps[at].line);
            result.found.push_back(std::move(*key));
            break;
        }
    }
    for (auto& [after, step] : added)
        steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(after) + 1, std::move(step));
    return result;
}

} // namespace lockscope
