#include "core/fix/verify/prover.h"

#include "core/fix/advice/frameworks.h"
#include "core/fix/verify/own_fix.h"
#include "core/fix/verify/race.h"
#include "core/fix/verify/row_locks.h"
#include "core/fix/verify/trial.h"
#include "core/run/explore/search.h"
#include "core/run/replay/in_turn.h"
#include "core/run/replay/replayer.h"
#include "core/sql/fingerprint.h"
#include "core/sql/statement.h"

#include <ctime>

namespace lockscope {
namespace {

struct Symptom {
    Recording replay;
    StepNames waits;
    std::string remark;
    std::optional<Diagnosis> absence; ///< Set when nothing went wrong: what that does and does not mean.
};

Diagnosis absenceOfSymptoms(const Exploration& search)
{
    if (!search.failingSteps().empty())
        return {"failing-step", say("A step cannot run, so the scenario is untested"), search.failingSteps()};
    if (!search.coverage.complete())
        return {"none",
                say("Nothing went wrong so far, but the search is incomplete"),
                {say("The search of other interleavings is incomplete, so the scenario may still go wrong. {}",
                     join(search.coverage.reasons(), " "))}};
    auto explanation = search.coverage.assumed();
    explanation.insert(explanation.begin(), say("None of the {} interleavings that can differ has a deadlock, a failed "
                                                "check or wrong data, on this data and this server.",
                                                search.orders));
    return {"none", say("Nothing to fix was found"), explanation};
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
    std::optional<Outcome> endlessWait;
    int order = 0;
    int worseOrder = 0;
    const auto search = searchOrders(
        bench, scenario, {.budget = options.budgetPerFix}, correct,
        [&](const Outcome& outcome, const Scenario&, const Recording&) {
            ++order;
            if (!endlessWait && (outcome.timeout || outcome.stuck))
                endlessWait = outcome;
            if (outcome.deadlock || (!worse && (outcome.anomaly || outcome.conflict || !outcome.failedChecks.empty())))
                std::tie(worse, worseOrder) = std::pair(outcome, order);
            return !worse || (someStepFails && !worse->deadlock);
        });
    if (!search.failingSteps().empty() && !(worse && worse->deadlock))
        return {.absence = absenceOfSymptoms(search)};
    const auto inOtherOrder = [&](const Outcome& outcome) {
        return Symptom{
            replayOf(bench, outcome.scenario),
            {},
            say("The steps as written do not show this. Another interleaving of them does: {}.", outcome.summary())};
    };
    if (worse)
        return worseOrder == 1 ? symptom : inOtherOrder(*worse);
    const bool showsElsewhere = endlessWait && !has(mapped(symptom.replay.steps, &StepRecord::blocked), true);
    if (showsElsewhere)
        symptom = inOtherOrder(*endlessWait);
    const auto& steps = (showsElsewhere ? endlessWait->scenario : scenario).steps;
    for (std::size_t i = 0; i < steps.size(); ++i)
        if (symptom.replay.steps[i].blocked)
            symptom.waits.emplace(steps[i].session, steps[i].line);
    if (symptom.waits.empty() && !endlessWait)
        symptom.absence = absenceOfSymptoms(search);
    return symptom;
}

/// Transaction control is left out: a guess at it follows from the statements around it.
Coverage guessesIn(const Scenario& scenario)
{
    Coverage guesses;
    std::set<std::string> shapes;
    for (const auto& step : scenario.steps)
        if (!step.isResume() && provenanceOf(step.note) == Provenance::Guessed &&
            sql::analyze(step.sql).kind != sql::StatementClass::Transaction &&
            shapes.insert(sql::fingerprint(step.sql)).second)
            guesses.add(Assumption::Kind::Guess,
                        say("Your code runs a statement like “{}”. That is a guess.", elide(squeeze(step.sql), 120)));
    return guesses;
}

std::vector<Locks> rowsLockedAlone(Workbench& bench, const Scenario& scenario, std::int64_t timestamp)
{
    std::vector<Locks> rows(scenario.steps.size());
    for (const auto& session : scenario.sessions()) {
        auto run = runInTurn(bench, scenario, {session}, timestamp, true);
        for (std::size_t i = 0; i < rows.size(); ++i)
            if (scenario.steps[i].session == session)
                rows[i] = std::move(run.rowsLocked[i]);
    }
    return rows;
}

FixReport ranked(const Diagnosis& diagnosis, const std::vector<Proposal>& proposals)
{
    FixReport report{diagnosis};
    const bool proven = std::ranges::any_of(proposals, [](const Proposal& each) { return passed(each.fix.verdict); });
    for (const auto& proposal : proposals)
        if (!proposal.lastResort || (proposal.ways.empty() ? !proven : proposal.fix.verdict != Verdict::Pending))
            report.fixes.push_back(proposal.fix);
    report.rank();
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

void tryWays(Proposal& proposal, Workbench& bench, const OriginalBehaviour& behaviour, bool races)
{
    const auto untried = proposal.fix;
    for (const auto& way : proposal.ways) {
        auto fix = untried;
        showChange(fix, behaviour.original.scenario(), way);
        fix.inFramework = advice::inFramework(fix, mapped(behaviour.original.scenario().steps, &Step::sql),
                                              behaviour.original.catalog());
        putToTrial(fix, proposal.narrows, bench, behaviour);
        if (races && passed(fix.verdict))
            noteRace(fix, race(bench, way));
        if (passed(fix.verdict) || proposal.fix.verdict == Verdict::Pending)
            proposal.fix = std::move(fix);
        if (passed(proposal.fix.verdict))
            return;
    }
}

} // namespace

void FixReport::rank()
{
    const std::array order{Verdict::Proven, Verdict::Conditional, Verdict::Pending, Verdict::Refuted,
                           Verdict::Untested};
    std::ranges::stable_sort(fixes, {}, [&](const Fix& fix) {
        const bool good = passed(fix.verdict);
        return std::tuple(!good, good && fix.rowLocks && fix.rowLocks->widens(), good ? fix.explanationsFailed : 0,
                          std::ranges::find(order, fix.verdict));
    });
}

FixReport proveFixes(Workbench& bench, const Scenario& given, const ProveOptions& options)
{
    auto premises = options.given;
    premises.add(guessesIn(given));
    premises.add(bench.standInFor(given.server));
    const auto now = std::time(nullptr);
    const auto conditional = numbered(bench, given, now);
    const auto& scenario = conditional.scenario;
    SerialRuns correct(bench, scenario, now);
    const auto symptom = findSymptom(bench, scenario, correct, options);
    const auto raced = options.races ? std::optional(race(bench, scenario)) : std::nullopt;
    auto diagnosis = symptom.absence ? *symptom.absence : diagnose(symptom.replay);
    if (symptom.absence && raced && mishapsOf(*raced) > 0)
        diagnosis = {"unknown",
                     say("It goes wrong when the sessions run freely, though the search found no bad interleaving")};
    else if (!symptom.absence && diagnosis.pattern == "none")
        diagnosis = {
            "unknown",
            say("The data goes wrong, for no known reason"),
            {say("The final data differs from what the sessions give when they run one after another, in any order.")}};
    if (!symptom.remark.empty())
        diagnosis.explanation.push_back(symptom.remark);
    std::ranges::copy(conditional.coverage().assumed(), std::back_inserter(diagnosis.explanation));
    if (symptom.absence && !options.own)
        return {diagnosis, {}, raced};

    auto proposals = options.own
                         ? std::vector{ownProposal(scenario, numbered(bench, *options.own, now).scenario)}
                         : proposeFixes(scenario, symptom.replay, rowsLockedAlone(bench, scenario, now), diagnosis);
    std::erase_if(proposals,
                  [&](const Proposal& each) { return !options.only.empty() && !has(options.only, each.fix.id); });
    const auto report = [&] {
        auto sofar = ranked(diagnosis, proposals);
        sofar.race = raced;
        return sofar;
    };
    const OriginalBehaviour behaviour{correct, conditional.found, symptom.waits, options.budgetPerFix, premises};
    if (options.progress)
        options.progress(report());
    for (auto& proposal : proposals) {
        if (proposal.lastResort && options.only.empty() && (!symptom.waits.empty() || report().provedAny()))
            continue;
        tryWays(proposal, bench, behaviour, options.races);
        if (options.progress)
            options.progress(report());
    }
    if (options.only.empty() && report().provedAny()) {
        RowLockCounter counter(bench, scenario, options.dump);
        for (auto& proposal : proposals)
            if (passed(proposal.fix.verdict))
                proposal.fix.rowLocks = counter.compare(*proposal.fix.scenario);
        bench.prepare({});
    }
    if (!report().provedAny() && !options.own)
        diagnosis.explanation.push_back(
            symptom.waits.empty()
                ? say("No change could be proven. Each one below says what refutes it, or why it is untested.")
                : say("No interleaving deadlocks or gives wrong data, and no change could be proven to remove the "
                      "wait. Short transactions keep it short."));
    return report();
}

} // namespace lockscope
