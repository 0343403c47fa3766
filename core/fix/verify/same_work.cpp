#include "core/fix/verify/same_work.h"

#include "core/fix/verify/matching_rows.h"
#include "core/sql/control.h"
#include "core/sql/fingerprint.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

std::string shortened(const std::string& statement)
{
    return elide(squeeze(statement), 70);
}

std::string reportOf(const StepRecord& step)
{
    return step.error != 0 ? say("error {}", step.error) : counted(step.affected.value_or(0), "row", "rows");
}

/// Every order of up to three sessions; of more, the two ends.
std::vector<Strings> ordersToCompare(Strings sessions)
{
    std::ranges::sort(sessions);
    std::vector<Strings> orders{sessions};
    if (sessions.size() > 3)
        orders.emplace_back(sessions.rbegin(), sessions.rend());
    while (sessions.size() <= 3 && std::ranges::next_permutation(sessions).found)
        orders.push_back(sessions);
    return orders;
}

bool returnsTheSame(const StepRecord& before, const StepRecord& after, SerialRuns& original)
{
    if (before.error != after.error || before.affected != after.affected)
        return false;
    const auto statement = sql::analyze(before.sql);
    if (!before.result || !after.result ||
        statement.applies({"RAND", "UUID", "UUID_SHORT", "SYSDATE", "CONNECTION_ID", "LAST_INSERT_ID", "ROW_COUNT"}))
        return true;
    return original.sameRows(*before.result, *after.result, !statement.orderBy.empty());
}

void compareSteps(const SerialRun& before, const SerialRun& after, SerialRuns& original, WorkComparison& result)
{
    for (const auto& [line, was] : before.steps) {
        const auto statement = sql::analyze(was.sql);
        const auto now = after.steps.find(line);
        const bool reads = statement.verb == sql::Verb::Select && !statement.tables.empty();
        if (was.status != StepStatus::Done || (!reads && !statement.writes()))
            continue;
        if (now == after.steps.end()) {
            addOnce(result.duties, say("“{}” is no longer sent, so your code must not need its result.",
                                       shortened(sql::fingerprint(was.sql))));
        } else if (reads && (now->second.status != StepStatus::Done || !returnsTheSame(was, now->second, original))) {
            result.difference = say("“{}” of {} returns other rows than it did", shortened(was.sql), was.session);
            return;
        } else if (statement.changes() && !was.condition.empty() && now->second.condition.empty() &&
                   now->second.error == 0) {
            addOnce(result.duties, say("Check that “{}” changed a row, since it now tests the condition itself.",
                                       shortened(sql::fingerprint(now->second.sql))));
        } else if (now->second.status != StepStatus::Done && was.affected == 0 && was.error == 0) {
            continue;
        } else if (now->second.error != 0 && now->second.error != was.error) {
            result.difference =
                say("“{}” of {} fails with error {}", shortened(was.sql), was.session, now->second.error);
            return;
        } else if (reportOf(was) != reportOf(now->second)) {
            addOnce(result.duties, say("Expect {} from “{}” where it got {}.", reportOf(now->second),
                                       shortened(sql::fingerprint(now->second.sql)), reportOf(was)));
        }
    }
}

/// Ids are handed out in the order of an INSERT's rows, and the comparison of data does not see which row got which.
void noteReorderedIds(const Scenario& original, const Scenario& changed, WorkComparison& result)
{
    std::map<std::string, std::string> reordered;
    for (const auto& step : original.steps) {
        const auto statement = sql::analyze(step.sql);
        const auto* now = findIf(changed.steps, [&](const Step& each) { return each.line == step.line; });
        if (const auto& insert = reordered[step.session]; !insert.empty() && statement.applies({"LAST_INSERT_ID"}))
            addOnce(
                result.duties,
                say("Look the id up by its key after “{}”, since LAST_INSERT_ID() may now name another row.", insert));
        if (statement.inserts())
            reordered[step.session] =
                now && statement.insertRows.size() > 1 && sql::analyze(now->sql).insertRows != statement.insertRows
                    ? shortened(sql::fingerprint(step.sql))
                    : "";
    }
}

void compareOn(Workbench& bench, SerialRuns& original, const Scenario& changed, WorkComparison& result)
{
    const auto orders = ordersToCompare(original.scenario().sessions());
    // All of one scenario's runs go together, since a change of setup is the slow part.
    const auto before = mapped(orders, [&](const Strings& order) { return original.inOrder(order); });
    SerialRuns fixed(bench, changed, original.timestamp());
    for (std::size_t i = 0; i < orders.size() && result.difference.empty(); ++i) {
        if (!before[i].data)
            continue;
        const auto after = fixed.inOrder(orders[i]);
        compareSteps(before[i], after, original, result);
        if (result.difference.empty() && (!after.data || !original.sameData(*before[i].data, *after.data)))
            result.difference = say("It leaves other data than the original");
    }
}

} // namespace

WorkComparison compareWork(Workbench& bench, SerialRuns& original, const Scenario& changed)
{
    WorkComparison result;
    compareOn(bench, original, changed, result);
    noteReorderedIds(original.scenario(), changed, result);
    const auto rows = matchingRows(original.scenario(), changed, original.catalog());
    if (!result.difference.empty() || rows.empty())
        return result;
    auto before = original.scenario();
    auto after = changed;
    const auto rowCount = [&](const Scenario& scenario) {
        const sql::Reach nothing;
        bench.prepare(scenario.setup, original.timestamp(), &nothing);
        std::size_t count = 0;
        for (const auto& [table, content] : readFinalData(bench))
            count += content.rows.size();
        return count;
    };
    const auto usualCount = rowCount(changed);
    // A unique key that the change adds rules some rows out for both.
    std::copy_if(changed.setup.begin() + std::min(std::ssize(before.setup), std::ssize(changed.setup)),
                 changed.setup.end(), std::back_inserter(before.setup), [](const SetupStatement& each) {
                     return sql::opensWith(each.sql, {"ALTER", "CREATE"}) && sql::namesAnyOf(each.sql, {"UNIQUE"}) &&
                            !sql::namesAnyOf(each.sql, {"PRIMARY"});
                 });
    for (const auto& statement : rows) {
        before.setup.push_back({statement});
        after.setup.push_back({statement});
    }
    // Unique keys can refuse them all.
    if (rowCount(before) == usualCount)
        return result;
    SerialRuns withMore(bench, std::move(before), original.timestamp());
    compareOn(bench, withMore, after, result);
    result.onlyWithMore = !result.difference.empty();
    result.withMore = std::move(after);
    return result;
}

std::optional<std::string> unusualRead(const Step& step, const StepRecord& result, SerialRuns& original)
{
    const auto* was = findIf(original.scenario().steps, [&](const Step& each) { return each.line == step.line; });
    if (!was || was->sql == step.sql || result.status != StepStatus::Done || result.error != 0 ||
        sql::analyze(step.sql).verb != sql::Verb::Select)
        return std::nullopt;
    for (const auto& order : ordersToCompare(original.scenario().sessions())) {
        const auto& steps = original.inOrder(order).steps;
        if (const auto found = steps.find(step.line); found != steps.end() && found->second.affected == result.affected)
            return std::nullopt;
    }
    return say("“{}” of {} returns {}, which it never did before,", shortened(step.sql), step.session,
               reportOf(result));
}

} // namespace lockscope
