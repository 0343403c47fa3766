#include "core/live/capture/prepared_statements.h"

#include "core/sql/control.h"
#include "core/sql/statement.h"

#include <span>

namespace lockscope {
namespace {

using Executions = std::vector<SeenStatement*>;

bool couldBeExecutionOf(const SeenStatement& execution, const PreparedStatement& prepared)
{
    const auto& effort = execution.effort;
    return prepared.executions > 0 && execution.event >= prepared.preparedAt && effort.fitsIn(prepared.total) &&
           effort.time >= prepared.shortest && effort.time <= prepared.longest;
}

/// Finds `count` of the executions whose efforts add up to `rest`.
bool findSummands(std::span<SeenStatement* const> executions, std::uint64_t count, const Effort& rest,
                  Executions& found)
{
    if (count == 0)
        return rest == Effort();
    for (std::size_t i = 0; i + count <= executions.size(); ++i) {
        if (executions[i]->effort.fitsIn(rest) &&
            findSummands(executions.subspan(i + 1), count - 1, rest - executions[i]->effort, found)) {
            found.push_back(executions[i]);
            return true;
        }
    }
    return false;
}

void nameByGrowth(const Executions& newestFirst, const PreparedStatement& now, const PreparedStatement& before)
{
    // Among more subsets than these have, one could add up by chance.
    constexpr std::size_t mostCandidates = 11;
    Executions candidates;
    for (auto* execution : newestFirst)
        if (candidates.size() < mostCandidates && couldBeExecutionOf(*execution, now))
            candidates.push_back(execution);
    Executions found;
    if (now.executions > before.executions && now.executions - before.executions <= candidates.size() &&
        before.total.fitsIn(now.total))
        findSummands(candidates, now.executions - before.executions, now.total - before.total, found);
    for (auto* execution : candidates)
        if (execution->effort.time == now.shortest || execution->effort.time == now.longest)
            found.push_back(execution);
    for (auto* execution : found)
        if (execution->sql.empty() || execution->deduced)
            std::tie(execution->sql, execution->deduced) = std::pair(now.sql, false);
}

/// Only a deduction, since the statement that really ran may have been closed since.
void nameByElimination(SeenStatement& execution, const PreparedStatements& statements)
{
    Strings possible;
    for (const auto& prepared : statements)
        if (couldBeExecutionOf(execution, prepared))
            addOnce(possible, prepared.sql);
    if (possible.size() == 1)
        std::tie(execution.sql, execution.deduced) = std::pair(possible.front(), true);
}

/// `EXECUTE name USING ...`
void nameByName(SeenStatement& execution, const PreparedStatements& statements)
{
    if (!sql::opensWith(execution.sql, {"EXECUTE"}))
        return;
    const auto name = sql::analyze(execution.sql).object();
    if (const auto* prepared = findIf(statements, [&](const PreparedStatement& each) {
            return sameName(each.name, name) && each.preparedAt <= execution.event;
        }))
        execution.sql = prepared->sql;
}

} // namespace

std::map<std::string, PreparedStatements> readPreparedStatements(Connection& connection, const Strings& threads)
{
    const auto result = connection.attempt(fmt::format(
        "SELECT OWNER_THREAD_ID, STATEMENT_ID, STATEMENT_NAME, SQL_TEXT, OWNER_EVENT_ID, COUNT_EXECUTE, "
        "MIN_TIMER_EXECUTE, MAX_TIMER_EXECUTE, SUM_TIMER_EXECUTE, SUM_ROWS_AFFECTED, SUM_ROWS_SENT, SUM_ROWS_EXAMINED "
        "FROM performance_schema.prepared_statements_instances WHERE OWNER_THREAD_ID IN ({}) AND COUNT_EXECUTE > 0",
        join(threads, ", ")));
    std::map<std::string, PreparedStatements> found;
    if (!result.set)
        return found;
    for (const auto& row : result.set->rows)
        found[textAt(row, 0)].push_back({textAt(row, 1),
                                         textAt(row, 2),
                                         markedIfCut(textAt(row, 3)),
                                         numberAt(row, 4),
                                         numberAt(row, 5),
                                         numberAt(row, 6),
                                         numberAt(row, 7),
                                         {numberAt(row, 8), numberAt(row, 9), numberAt(row, 10), numberAt(row, 11)}});
    return found;
}

void nameExecutions(std::deque<SeenStatement>& log, const PreparedStatements& now, const PreparedStatements& before)
{
    constexpr std::size_t mostExamined = 40;
    Executions executions;
    for (auto each = log.rbegin(); each != log.rend() && executions.size() < mostExamined; ++each) {
        if (!each->prepared)
            continue;
        nameByName(*each, now);
        // With timing off, all executions look alike.
        if (!each->running && each->effort.time > 0)
            executions.push_back(&*each);
    }
    const PreparedStatement unused;
    for (const auto& prepared : now) {
        const auto* earlier = findIf(before, [&](const PreparedStatement& each) { return each.id == prepared.id; });
        nameByGrowth(executions, prepared, earlier ? *earlier : unused);
    }
    for (auto* execution : executions)
        if (execution->sql.empty() && execution->summed)
            nameByElimination(*execution, now);
}

} // namespace lockscope
