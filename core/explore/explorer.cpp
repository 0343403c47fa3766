#include "core/explore/explorer.h"

#include "core/explore/search.h"

namespace lockscope {

std::string Outcome::summary() const
{
    Strings parts;
    for (const auto& [happened, name] : {std::pair(deadlock, say("deadlock")),
                                         {timeout, say("timeout")},
                                         {stuck, say("stuck session")},
                                         {anomaly, say("anomaly")}})
        if (happened)
            parts.push_back(name);
    for (const auto& check : failedChecks)
        parts.push_back(say("check '{}' fails", check));
    return parts.empty() ? say("clean") : join(parts, ", ");
}

Exploration explore(Workbench& bench, const Scenario& scenario, const ExploreOptions& options)
{
    SerialRuns correct(bench, scenario);
    return searchOrders(bench, scenario, options, correct, {});
}

} // namespace lockscope
