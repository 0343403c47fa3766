#include "core/verify/prover.h"

#include "core/explore/search.h"
#include "core/replay/replayer.h"
#include "core/verify/race.h"
#include "core/verify/solo_locks.h"
#include "core/verify/trial.h"

#include <ctime>

namespace lockscope {
namespace {

struct Symptom {
    Recording replay;
    StepNames waits;
    std::string remark;
    std::optional<Diagnosis> absence; ///< Set when nothing went wrong: what that does and does not mean.
};

Recording replayOf(Workbench& bench, const Scenario& scenario)
{
    Replayer replayer(bench, scenario);
    replayer.run();
    return replayer.recording();
}

Diagnosis absenceOfSymptoms(const Exploration& search)
{
    if (!search.failingSteps.empty())
        return {"failing-step", say("A step cannot run, so the scenario is untested"), search.failingSteps};
    if (!search.complete)
        return {"none",
                say("Nothing went wrong so far, but the search is incomplete"),
                {say("The search of other orders is incomplete, so the scenario may still go wrong. {}",
                     join(search.gaps, " "))}};
    return {"none",
            say("Nothing to fix was found"),
            {say("None of the {} orders that can differ has a deadlock, a failed check or wrong data, on this data and "
                 "this server.",
                 search.orders)}};
}

Symptom findSymptom(Workbench& bench, const Scenario& scenario, SerialRuns& correct, const ProveOptions& options)
{
    Symptom symptom{replayOf(bench, scenario)};
    const bool someStepFails = std::ranges::any_of(symptom.replay.steps, &StepRecord::error);
    if (!symptom.replay.deadlocks.empty() ||
        (!someStepFails && !std::ranges::all_of(symptom.replay.checks, &CheckResult::passed)))
        return symptom;
    // A wait is the symptom only if no order does worse, and a failed check only if its steps can run.
    std::optional<Outcome> worse;
    int order = 0;
    int worseOrder = 0;
    const auto search = searchOrders(
        bench, scenario, {.budget = options.budgetPerFix}, correct,
        [&](const Outcome& outcome, const Scenario&, const Recording&) {
            ++order;
            if (outcome.deadlock || (!worse && (outcome.anomaly || outcome.conflict || !outcome.failedChecks.empty())))
                std::tie(worse, worseOrder) = std::pair(outcome, order);
            return !worse || (someStepFails && !worse->deadlock);
        });
    if (!search.failingSteps.empty() && !(worse && worse->deadlock))
        return {.absence = absenceOfSymptoms(search)};
    if (worse)
        return worseOrder == 1 ? symptom
                               : Symptom{replayOf(bench, worse->scenario),
                                         {},
                                         say("The steps as written do not show this. Another order of them does: {}.",
                                             worse->summary())};
    for (std::size_t i = 0; i < scenario.steps.size(); ++i)
        if (symptom.replay.steps[i].blocked)
            symptom.waits.emplace(scenario.steps[i].session, scenario.steps[i].line);
    if (symptom.waits.empty())
        symptom.absence = absenceOfSymptoms(search);
    return symptom;
}

FixReport ranked(const Diagnosis& diagnosis, const std::vector<Proposal>& proposals)
{
    FixReport report{diagnosis};
    const bool proven =
        std::ranges::any_of(proposals, [](const Proposal& each) { return each.fix.verdict == Verdict::Proven; });
    for (const auto& proposal : proposals)
        if (!proposal.lastResort || (proposal.ways.empty() ? !proven : proposal.fix.verdict != Verdict::Pending))
            report.fixes.push_back(proposal.fix);
    const std::vector order{Verdict::Proven, Verdict::Pending, Verdict::Refuted, Verdict::Untested};
    std::ranges::stable_sort(report.fixes, {}, [&](const Fix& fix) { return std::ranges::find(order, fix.verdict); });
    return report;
}

/// A step is known by its line through every change, so each gets one of its own.
ConditionalScenario numbered(Workbench& bench, Scenario scenario, std::int64_t timestamp)
{
    bench.requireContained(scenario);
    int line = 0;
    for (auto& step : scenario.steps)
        step.line = ++line;
    auto conditional = withConditionalInserts(bench, scenario, timestamp);
    for (auto& step : conditional.scenario.steps)
        step.line = step.line == 0 ? ++line : step.line;
    return conditional;
}

void raceProven(Fix& fix, Workbench& bench)
{
    noteRace(fix, race(bench, *fix.scenario));
}

void tryWays(Proposal& proposal, Workbench& bench, const Standard& standard, bool races)
{
    const auto untried = proposal.fix;
    for (const auto& way : proposal.ways) {
        auto fix = untried;
        showChange(fix, standard.original.scenario(), way);
        putToTrial(fix, proposal.narrows, bench, standard);
        if (races && fix.verdict == Verdict::Proven)
            raceProven(fix, bench);
        if (fix.verdict == Verdict::Proven || proposal.fix.verdict == Verdict::Pending)
            proposal.fix = std::move(fix);
        if (proposal.fix.verdict == Verdict::Proven)
            return;
    }
}

} // namespace

FixReport proveFixes(Workbench& bench, const Scenario& given, const ProveOptions& options)
{
    const auto now = std::time(nullptr);
    const auto conditional = numbered(bench, given, now);
    const auto& scenario = conditional.scenario;
    SerialRuns correct(bench, scenario, now);
    const auto symptom = findSymptom(bench, scenario, correct, options);
    const auto raced = options.races ? std::optional(race(bench, scenario)) : std::nullopt;
    auto diagnosis = symptom.absence ? *symptom.absence : diagnose(symptom.replay);
    if (symptom.absence && raced && raced->deadlocks + raced->failedChecks > 0)
        diagnosis = {"unknown", say("It goes wrong when it is raced, in no order that the search could bring about")};
    else if (!symptom.absence && diagnosis.pattern == "none")
        diagnosis = {"unknown",
                     say("The data goes wrong, for no known reason"),
                     {say("The final data is not what any one-after-another run of the sessions gives.")}};
    if (!symptom.remark.empty())
        diagnosis.explanation.push_back(symptom.remark);
    std::ranges::copy(conditional.assumptions(), std::back_inserter(diagnosis.explanation));
    if (symptom.absence)
        return {diagnosis, {}, raced};

    auto proposals = proposeFixes(scenario, symptom.replay, rowsLockedAlone(bench, scenario, now), diagnosis);
    const auto report = [&] {
        auto sofar = ranked(diagnosis, proposals);
        sofar.race = raced;
        return sofar;
    };
    const Standard standard{correct, conditional.found, symptom.waits, options.budgetPerFix};
    if (options.progress)
        options.progress(report());
    for (auto& proposal : proposals) {
        if (proposal.lastResort && (!symptom.waits.empty() || report().provedAny()))
            continue;
        tryWays(proposal, bench, standard, options.races);
        if (options.progress)
            options.progress(report());
    }
    if (!report().provedAny())
        diagnosis.explanation.push_back(
            symptom.waits.empty()
                ? say("No change could be proven. Each one below says what refutes it, or why it is untested.")
                : say("No order deadlocks or gives wrong data, and no change could be proven to remove the wait. Short "
                      "transactions keep it short."));
    return report();
}

} // namespace lockscope
