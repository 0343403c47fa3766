#include "core/run/explore/explorer.h"

#include "core/run/explore/find_or_create.h"
#include "core/run/explore/search.h"
#include "core/sql/statement.h"

#include <ctime>

namespace lockscope {

std::string Outcome::summary() const
{
    Strings parts;
    for (const auto& [happened, name] : {std::pair(deadlock, say("deadlock")),
                                         {timeout, say("timeout")},
                                         {stuck, say("stuck session")},
                                         {conflict, say("snapshot conflict")},
                                         {anomaly, say("anomaly")}})
        if (happened)
            parts.push_back(name);
    for (const auto& check : failedChecks)
        parts.push_back(say("check '{}' fails", check));
    return parts.empty() ? say("clean") : join(parts, ", ");
}

Exploration explore(Workbench& bench, const Scenario& scenario, const ExploreOptions& options)
{
    const auto now = std::time(nullptr);
    const auto server = bench.standInFor(scenario.server);
    const auto conditional = withConditionalInserts(bench, scenario, now);
    SerialRuns correct(bench, conditional.scenario, now);
    auto found = searchOrders(bench, conditional.scenario, options, correct, {});
    found.coverage.add(server);
    found.coverage.add(conditional.coverage());
    for (const auto& step : scenario.steps)
        if (!step.isResume() && sql::analyze(step.sql).opaque)
            found.coverage.add(
                Assumption::Kind::Reading,
                say("LockScope cannot parse “{}”, so it assumes that the statement can touch every table.",
                    elide(squeeze(step.sql), 80)));
    return found;
}

} // namespace lockscope
