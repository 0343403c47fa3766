#include "core/fix/verify/race.h"

#include "core/fix/verify/round.h"
#include "core/run/replay/checks.h"
#include "core/run/replay/session_driver.h"

#include <random>

namespace lockscope {
namespace {

using Clock = std::chrono::steady_clock;

} // namespace

RaceResult race(Workbench& bench, const Scenario& scenario, const RaceOptions& options)
{
    bench.requireContained(scenario);
    RaceResult result{.coverage = bench.standInFor(scenario.server)};
    const auto catalog = bench.catalogOf(scenario.setup, 0);
    const auto changes = reachOf(scenario, *catalog);
    auto sessions = scenario.sessions();
    std::mt19937 random(static_cast<unsigned>(scenario.steps.size()));
    std::chrono::duration<double> racing{};
    for (const auto start = Clock::now();
         options.duration ? Clock::now() - start < *options.duration : result.rounds < options.rounds;) {
        bench.prepare(scenario.setup, 0, &changes);
        std::ranges::shuffle(sessions, random);
        Round round(bench, scenario, sessions);
        const auto began = Clock::now();
        const bool ended = round.run();
        racing += Clock::now() - began;
        round.close();

        const auto errors = mapped(round.steps(), &StepRecord::error);
        for (const int error : errors)
            if (error != 0)
                ++result.errors[error];
        ++result.rounds;
        result.deadlocks += std::ranges::any_of(errors, isDeadlockError) ? 1 : 0;
        result.timeouts += !ended || std::ranges::any_of(errors, isTimeoutError) ? 1 : 0;
        result.failedChecks += std::ranges::all_of(runChecks(bench, scenario.checks), &CheckResult::passed) ? 0 : 1;
        result.perSecond = result.rounds / racing.count();
        if (options.progress)
            options.progress(result);
    }
    for (const auto& [error, count] : result.errors)
        if (count >= result.rounds && !isConflictError(error) && !scenario.expects(error) && error != duplicateKeyError)
            result.coverage.add(
                Gap::Kind::FailingStep,
                say("A statement failed in every round, so its locks were never tested. `lockscope replay` names it."));
    return result;
}

int mishapsOf(const RaceResult& result)
{
    int mishaps = result.deadlocks + result.timeouts + result.failedChecks;
    for (const auto& [error, count] : result.errors)
        mishaps += isSnapshotError(error) ? count : 0;
    return mishaps;
}

void noteRace(Fix& fix, const RaceResult& result)
{
    fix.race = result;
    if (const int broken = mishapsOf(result); broken > 0 && passed(fix.verdict)) {
        fix.verdict = Verdict::Refuted;
        fix.reason = say("The search found no bad interleaving, but with the sessions running freely it went wrong {} "
                         "times in {} rounds.",
                         broken, fix.race->rounds);
    }
}

} // namespace lockscope
