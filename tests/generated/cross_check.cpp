#include "tests/generated/cross_check.h"

#include "core/fix/verify/race.h"
#include "core/run/explore/explorer.h"
#include "tests/generated/data_oracle.h"

namespace lockscope::test {

FixReport untilFirstProof(Workbench& bench, const Scenario& scenario)
{
    FixReport report;
    const auto stopAtFirstProof = [&](const FixReport& sofar) {
        if ((report = sofar).provedAny())
            throw Cancelled();
    };
    try {
        return proveFixes(bench, scenario, {.progress = stopAtFirstProof});
    } catch (const Cancelled&) {
        return report;
    }
}

CrossCheck crossCheck(Workbench& bench, const Scenario& scenario, int effort)
{
    const auto found = explore(bench, scenario);
    CrossCheck result{found.coverage.reasons(), !found.wentWrong(),
                      std::ranges::any_of(found.outcomes, &Outcome::deadlock)};
    result.orders = found.orders;
    const auto requireCalm = [&](const Scenario& raced, const std::string& claim) {
        if (const auto figures = race(bench, raced, {.rounds = effort});
            figures.deadlocks + figures.timeouts + figures.failedChecks > 0)
            result.contradictions.push_back(fmt::format("{}, but {} of {} raced rounds deadlock and {} time out:\n{}",
                                                        claim, figures.deadlocks, figures.rounds, figures.timeouts,
                                                        writeScenario(raced)));
    };
    if (found.coverage.complete() && !result.deadlocks) {
        const auto known = mapped(found.outcomes, &Outcome::summary);
        for (const auto& outcome : explore(bench, scenario, {.prune = false, .mostOrders = effort}).outcomes)
            if (!has(known, outcome.summary()))
                result.contradictions.push_back(fmt::format("Pruning lost the outcome '{}':\n{}", outcome.summary(),
                                                            writeScenario(outcome.scenario)));
        requireCalm(scenario, "The search is complete with no deadlock");
        if (result.clean)
            if (const auto wrong = interleavingWithWrongData(bench, scenario, effort / 2))
                result.contradictions.push_back("The search is complete and clean, but this leaves wrong data:\n" +
                                                writeScenario(*wrong));
    }
    if (const auto report = result.clean ? FixReport() : untilFirstProof(bench, scenario); report.provedAny()) {
        result.fixed = true;
        requireCalm(report.fixes.front().scenario.value_or(scenario), report.fixes.front().id + " is proven");
    }
    return result;
}

} // namespace lockscope::test
