#include "core/verify/prover.h"

#include "core/advice/proposal.h"
#include "core/explore/search.h"
#include "core/replay/replayer.h"

namespace lockscope {
namespace {

/// Steps by their session and their line in the original, which a rewrite keeps.
using StepNames = std::set<std::pair<std::string, int>>;

struct Symptom {
    Recording replay;
    StepNames waits; ///< Set when waiting is all that went wrong.
    std::string remark;
    bool wrong = true; ///< Something did go wrong, whether or not a pattern explains it.
};

Recording replayOf(Workbench& bench, const Scenario& scenario)
{
    Replayer replayer(bench, scenario);
    replayer.run();
    return replayer.recording();
}

Symptom findSymptom(Workbench& bench, const Scenario& scenario, SerialRuns& correct, const ProveOptions& options)
{
    Symptom symptom{replayOf(bench, scenario)};
    if (!symptom.replay.deadlocks.empty() || !std::ranges::all_of(symptom.replay.checks, &CheckResult::passed))
        return symptom;
    // A wait is the symptom only if no order does worse.
    std::optional<Outcome> worse;
    int order = 0;
    const auto search = searchOrders(bench, scenario, {.budget = options.budgetPerFix}, correct,
                                     [&](const Outcome& outcome, const Scenario&, const Recording&) {
                                         ++order;
                                         if (outcome.deadlock || outcome.anomaly || !outcome.failedChecks.empty())
                                             worse = outcome;
                                         return !worse;
                                     });
    if (worse)
        return order == 1 ? symptom
                          : Symptom{replayOf(bench, worse->scenario),
                                    {},
                                    say("The steps as written do not show this. Another order of them does: {}.",
                                        worse->summary())};
    for (std::size_t i = 0; i < scenario.steps.size(); ++i)
        if (symptom.replay.steps[i].blocked)
            symptom.waits.emplace(scenario.steps[i].session, scenario.steps[i].line);
    symptom.wrong = !symptom.waits.empty();
    if (!symptom.wrong)
        symptom.remark = search.complete
                             ? say("None of the {} orders that can differ has a deadlock, a failed check or wrong "
                                   "data, on this data and this server.",
                                   search.orders)
                             : say("The search of other orders is incomplete, so the scenario may still go wrong. {}",
                                   join(search.gaps, " "));
    return symptom;
}

std::optional<std::string> objectionTo(const Outcome& outcome, const Scenario& played, const Recording& replay,
                                       const Symptom& symptom, SerialRuns& correct)
{
    if (outcome.deadlock)
        return say("It deadlocks");
    if (outcome.timeout || outcome.stuck)
        return outcome.timeout ? say("A statement times out") : say("A session is left waiting");
    for (std::size_t i = 0; i < played.steps.size(); ++i) {
        const auto& step = replay.steps[i];
        if (step.error != 0 && !correct.meets(step.error))
            return say("{} meets a new error, {} ({}),", step.session, step.error, step.errorMessage);
        // A step that the fix added waits on behalf of the one that used to.
        const auto line = played.steps[i].line;
        if (step.blocked && std::ranges::any_of(symptom.waits, [&](const auto& waited) {
                return waited.first == step.session && (line == 0 || waited.second == line);
            }))
            return say("{} still waits", step.session);
    }
    if (!outcome.failedChecks.empty())
        return say("The check '{}' fails", outcome.failedChecks.front());
    return outcome.anomaly
               ? std::optional(say("The final data is not what any one-after-another run of the original gives,"))
               : std::nullopt;
}

void judge(Fix& fix, Workbench& bench, const Symptom& symptom, SerialRuns& correct, const ProveOptions& options)
{
    constexpr int syntaxError = 1064;
    const auto server = bench.capabilities().version.name();
    try {
        const auto search = searchOrders(
            bench, *fix.scenario, {.budget = options.budgetPerFix, .waitsMatter = !symptom.waits.empty()}, correct,
            [&](const Outcome& outcome, const Scenario& played, const Recording& replay) {
                if (has(mapped(replay.steps, &StepRecord::error), syntaxError) && !correct.meets(syntaxError)) {
                    fix.verdict = Verdict::Untested;
                    fix.reason = say("{} does not have this syntax.", server);
                } else if (const auto objection = objectionTo(outcome, played, replay, symptom, correct)) {
                    fix.verdict = Verdict::Refuted;
                    fix.reason = say("{} in at least one order, on {}.", *objection, server);
                    fix.counterexample = outcome.scenario;
                }
                return fix.verdict == Verdict::Pending;
            });
        fix.orders = search.orders;
        if (fix.verdict != Verdict::Pending)
            return;
        fix.verdict = search.complete ? Verdict::Proven : Verdict::Untested;
        fix.reason =
            search.complete
                ? say("Every order that can differ is clean, pauses included. This covers this data, on {}, in {}.",
                      server, counted(static_cast<std::size_t>(search.orders), "order", "orders"))
                : say("No order that ran went wrong, but the search is incomplete. {}", join(search.gaps, " "));
    } catch (const ScenarioError& error) {
        fix.verdict = Verdict::Untested;
        fix.reason = say("The change cannot be set up: {}", error.problem);
    }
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

} // namespace

FixReport proveFixes(Workbench& bench, const Scenario& scenario, const ProveOptions& options)
{
    SerialRuns correct(bench, scenario, std::time(nullptr));
    const auto symptom = findSymptom(bench, scenario, correct, options);
    auto diagnosis = diagnose(symptom.replay);
    if (!symptom.wrong)
        return {{"none", say("Nothing to fix was found"), {symptom.remark}}};
    if (diagnosis.pattern == "none")
        diagnosis = {"unknown",
                     say("The data goes wrong, for no known reason"),
                     {say("The final data is not what any one-after-another run of the sessions gives.")}};
    if (!symptom.remark.empty())
        diagnosis.explanation.push_back(symptom.remark);
    auto proposals = proposeFixes(scenario, symptom.replay, diagnosis);
    const auto publish = [&] {
        if (options.progress)
            options.progress(ranked(diagnosis, proposals));
    };
    publish();
    for (auto& proposal : proposals) {
        if (proposal.lastResort && (!symptom.waits.empty() || ranked(diagnosis, proposals).provedAny()))
            continue;
        const auto untried = proposal.fix;
        for (const auto& way : proposal.ways) {
            auto fix = untried;
            showChange(fix, scenario, way);
            judge(fix, bench, symptom, correct, options);
            if (fix.verdict == Verdict::Proven || proposal.fix.verdict == Verdict::Pending)
                proposal.fix = std::move(fix);
            if (proposal.fix.verdict == Verdict::Proven)
                break;
        }
        publish();
    }
    if (!ranked(diagnosis, proposals).provedAny())
        diagnosis.explanation.push_back(
            symptom.waits.empty()
                ? say("No change could be proven. Each one below says what refutes it, or why it is untested.")
                : say("No order deadlocks or gives wrong data, and no change could be proven to remove the wait. Short "
                      "transactions keep it short."));
    return ranked(diagnosis, proposals);
}

} // namespace lockscope
