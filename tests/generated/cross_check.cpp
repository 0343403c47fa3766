#include "tests/generated/cross_check.h"

#include "core/explore/explorer.h"
#include "core/verify/prover.h"
#include "core/verify/race.h"

namespace lockscope::test {
namespace {

std::optional<Fix> firstProvenFix(Workbench& bench, const Scenario& scenario)
{
    std::optional<Fix> proven;
    const auto stopAtFirstProof = [&](const FixReport& sofar) {
        if (sofar.provedAny()) {
            proven = sofar.fixes.front();
            throw Cancelled();
        }
    };
    try {
        proveFixes(bench, scenario, {.progress = stopAtFirstProof});
    } catch (const Cancelled&) {
        return proven;
    }
    return std::nullopt;
}

} // namespace

CrossCheck crossCheck(Workbench& bench, const Scenario& scenario, int effort)
{
    const auto found = explore(bench, scenario);
    CrossCheck result{found.gaps, !found.wentWrong(), std::ranges::any_of(found.outcomes, &Outcome::deadlock)};
    const auto requireCalm = [&](const Scenario& raced, const std::string& claim) {
        if (const auto figures = race(bench, raced, {.rounds = effort});
            figures.deadlocks + figures.timeouts + figures.failedChecks > 0)
            result.contradictions.push_back(fmt::format("{}, but {} of {} raced rounds deadlock and {} time out:\n{}",
                                                        claim, figures.deadlocks, figures.rounds, figures.timeouts,
                                                        writeScenario(raced)));
    };
    if (found.complete && !result.deadlocks) {
        const auto known = mapped(found.outcomes, &Outcome::summary);
        for (const auto& outcome : explore(bench, scenario, {.prune = false, .mostOrders = effort}).outcomes)
            if (!has(known, outcome.summary()))
                result.contradictions.push_back(fmt::format("Pruning lost the outcome '{}':\n{}", outcome.summary(),
                                                            writeScenario(outcome.scenario)));
        requireCalm(scenario, "The search is complete with no deadlock");
    }
    if (const auto fix = result.clean ? std::nullopt : firstProvenFix(bench, scenario); fix && fix->scenario) {
        result.fixed = true;
        requireCalm(*fix->scenario, fix->id + " is proven");
    }
    return result;
}

} // namespace lockscope::test
