#include "core/explore/find_or_create.h"

#include "core/replay/replayer.h"
#include "core/sql/insert_columns.h"

namespace lockscope {
namespace {

bool countsRows(const sql::Statement& read)
{
    return read.selected.size() == 1 && sql::tokenAt(read.selected.front(), 0).is("COUNT");
}

/// Set if the read asks for nothing but values that the INSERT then writes.
std::optional<FindOrCreate> sharedKey(const sql::Statement& read, const sql::Statement& insert, const Table& table)
{
    if (read.verb != sql::Verb::Select || !read.simple() || !read.into.empty() || read.conditions.empty() ||
        !sameName(read.table(), table.name))
        return std::nullopt;
    FindOrCreate found{.table = table.name};
    const auto columns = sql::columnsFilledBy(insert, table);
    for (const auto& condition : read.conditions) {
        const auto at = static_cast<std::size_t>(
            std::ranges::find_if(columns, [&](const std::string& each) { return sameName(each, condition.column); }) -
            columns.begin());
        // ORMs add terms such as `deleted_at IS NULL`, which the new row meets by default.
        if (condition.op == "IS" && at == columns.size())
            continue;
        if ((condition.op != "=" && condition.op != "IS") || at >= insert.insertRows.front().size() ||
            sql::constantValue(insert.insertRows.front()[at]) != sql::constantValue(condition.value))
            return std::nullopt;
        found.columns.push_back(columns[at]);
        found.values.push_back(condition.value);
    }
    found.unique = std::ranges::any_of(table.indexes, [&](const Index& index) {
        return index.unique && std::ranges::all_of(index.parts, [&](const IndexPart& part) {
                   return containsName(found.columns, part.column);
               });
    });
    return found.columns.empty() ? std::nullopt : std::optional(found);
}

/// The results of a session's steps when it runs alone, by their place in the scenario.
std::map<std::size_t, StepRecord> runAlone(Workbench& bench, const Scenario& scenario, const std::string& session,
                                           std::int64_t timestamp)
{
    const auto catalog = bench.catalog();
    const auto changes = reachOf(scenario, *catalog);
    Replayer replayer(bench, {.setup = scenario.setup},
                      {.frames = false,
                       .setsResultVariables = scenario.usesResultVariables(),
                       .timestamp = timestamp,
                       .changes = &changes});
    std::map<std::size_t, StepRecord> results;
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        if (const auto& step = scenario.steps[i]; step.session == session && !step.isResume()) {
            replayer.play({.session = session, .sql = step.sql, .condition = step.condition});
            results[i] = replayer.recording().steps.back();
        }
    }
    replayer.finish();
    return results;
}

bool foundNothing(const StepRecord& record, const sql::Statement& read)
{
    return record.result &&
           (countsRows(read) ? record.result->rows == std::vector<Row>{{"0"}} : record.result->rows.empty());
}

} // namespace

Strings ConditionalScenario::assumptions() const
{
    return mapped(found, [](const FindOrCreate& each) {
        return say(
            "{} looks for a row of {} by {}, finds none and inserts it. That INSERT is treated as conditional: it "
            "runs only when the read finds nothing, and a second such row counts as wrong data.",
            each.session, each.table, listInWords(each.columns));
    });
}

ConditionalScenario withConditionalInserts(Workbench& bench, const Scenario& scenario, std::int64_t timestamp)
{
    bench.requireContained(scenario);
    const sql::Reach nothing;
    bench.prepare(scenario.setup, timestamp, &nothing);
    const auto catalog = bench.catalog();
    const auto statements = mapped(scenario.steps, [](const Step& step) { return sql::analyze(step.sql); });
    ConditionalScenario result{scenario};
    auto& steps = result.scenario.steps;
    std::map<std::string, std::map<std::size_t, StepRecord>> alone;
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
                alone[session] = runAlone(bench, scenario, session, timestamp);
            if (!foundNothing(alone[session].at(read), statements[read]))
                break;
            const auto variable = fmt::format("@found_{}", result.found.size() + 1);
            if (const auto& select = statements[read]; countsRows(select))
                steps[read].sql =
                    select.with({select.text.find(select.selected.front()) + select.selected.front().size(),
                                 select.text.find(select.selected.front()) + select.selected.front().size()},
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
