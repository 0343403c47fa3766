#include "core/search/reproduce/reproducer.h"

#include "core/input/trace/lock_taker.h"
#include "core/run/replay/replayer.h"
#include "core/search/reproduce/explanations.h"
#include "core/search/reproduce/search.h"
#include "core/search/reproduce/shrinking.h"

namespace lockscope {
namespace {

using reproduction::KnownFacts;

std::optional<std::string> serverMismatch(Dialect dialect, const ServerVersion& version)
{
    if (dialect == Dialect::Unknown || dialect == version.dialect())
        return std::nullopt;
    return say("The report is from {}, but it was tried on {}, which locks differently.",
               dialect == Dialect::MariaDb  ? say("MariaDB")
               : dialect == Dialect::MySql8 ? say("MySQL 8 or later")
                                            : say("MySQL 5.7 or earlier"),
               version.name());
}

Strings reasonsForFailure(const Deadlock& deadlock, const KnownFacts& evidence, const reproduction::Trials& trials,
                          const ServerVersion& version)
{
    auto reasons = trials.failures();
    for (const auto& member : evidence.members) {
        if (member.reported.sqlCut)
            reasons.push_back(
                say("The statement of {} is cut short. Put the whole one in the report.", member.reported.session));
        if (member.waits().onRecord() && !member.waits().key.known())
            addOnce(reasons, say("The report does not show which records were locked."));
        if (member.waits().key.guessed)
            addOnce(reasons, say("The definition of {} does not fit the records in the report.", member.waits().table));
    }
    if (const auto mismatch = serverMismatch(deadlock.dialect, version))
        reasons.push_back(*mismatch);
    for (const auto& member : evidence.members) {
        const auto& waiter = evidence.members[member.blocks];
        if (member.reported.logged.whole && !trace::takerOf(waiter.waits(), member.reported, evidence.catalog))
            reasons.push_back(say("No statement of {} accounts for the lock that {} waits for. A transaction that the "
                                  "report leaves out may have held it.",
                                  member.reported.session, waiter.reported.session));
    }
    if (evidence.allWhole() &&
        findIf(evidence.members, [](const reproduction::Member& each) { return each.waits().deleteMarked; }))
        reasons.push_back(
            say("A statement waits at a deleted record. A busy server has many that are not yet purged, and a report "
                "shows few. `lockscope fix --all` tests changes under load, where they arise."));
    if (evidence.inferred)
        reasons.push_back(
            say("A report does not define its tables. Give their CREATE TABLE statements with --schema FILE."));
    if (trials.failures().empty() && evidence.anyKnown())
        reasons.push_back(
            say("None of {} attempts gave this deadlock, with the statements that were seen or with guesses. "
                "It may need other rows, or a session outside the cycle.",
                trials.attempts()));
    else if (trials.failures().empty())
        reasons.push_back(
            say("None of {} attempts gave this deadlock. The transactions' earlier statements would help: "
                "give a query log with --log, or record them with `lockscope capture`.",
                trials.attempts()));
    if (trials.ranOutOfTime())
        reasons.push_back(say("The search ran out of time. --time-limit gives it more."));
    return reasons;
}

/// Whether every statement of the plan is one that was seen, and none that was seen is missing.
bool isAsSeen(const reproduction::Plan& plan, const KnownFacts& evidence)
{
    for (std::size_t i = 0; i < plan.earlier.size(); ++i)
        if (plan.earlier[i].guessed || !evidence.members[i].reported.logged.whole ||
            evidence.members[i].statementGuessed)
            return false;
    return plan.outsider.empty();
}

void noteDepartures(const reproduction::Plan& plan, const KnownFacts& evidence, Strings& notes)
{
    for (std::size_t i = 0; i < plan.earlier.size(); ++i)
        if (plan.earlier[i].guessed && evidence.members[i].known())
            notes.push_back(
                say("The statements that were seen of {} did not give the deadlock, so guesses stand in for them.",
                    reproduction::sessionName(i)));
    if (!plan.withLater)
        notes.push_back(say("What ran after the deadlock is left out, since it fails on these rows."));
    if (!plan.dataGuess.withDump && !evidence.dump.empty())
        notes.push_back(say("The dump's rows are left out: made-up ones gave the deadlock more exactly."));
}

void describe(Scenario& scenario, const Reproduction& result, const KnownFacts& evidence)
{
    Strings tables;
    for (const auto& member : evidence.members)
        addOnce(tables, member.waits().table);
    scenario.title = result.asSeen       ? say("The reported deadlock on {}", listInWords(tables))
                     : result.reproduced ? say("One way to get the reported deadlock on {}", listInWords(tables))
                                         : say("An attempt at the reported deadlock on {}", listInWords(tables));
    Strings lines{
        result.asSeen ? say("On {} the logged statements give the waits of the report.", result.server)
        : result.reproduced
            ? say("On {} this gives the waits of the report. Your application may get there "
                  "another way:\ncompare what is marked as guessed with its code.",
                  result.server)
            : say("On {} this does NOT give the reported deadlock. It is the closest attempt.", result.server)};
    for (const auto& sentences : {result.missing, result.notes, Strings{scenario.description}})
        for (const auto& sentence : sentences)
            if (!sentence.empty())
                lines.push_back(squeeze(sentence));
    scenario.description = join(lines, "\n");
}

} // namespace

Reproduction reproduce(Workbench& bench, const Deadlock& deadlock, const Catalog& catalog,
                       const ReproduceOptions& options)
{
    const auto& version = bench.capabilities().version;
    const auto evidence = reproduction::gatherEvidence(bench, deadlock, catalog, options.others);
    Reproduction result{
        .inferred = evidence.inferred, .missing = evidence.missing, .notes = evidence.notes, .server = version.name()};
    if (!evidence.missing.empty())
        return result;
    reproduction::Trials trials(bench, evidence, options);
    const auto best = reproduction::searchPlans(trials, evidence, options.onlySeen);
    result.reported = diagnose(deadlock, catalog);
    result.reproduced = best.outcome.likeness.matches;
    result.scenario = trials.scenarioOf(best.plan);
    result.report = best.outcome.report;
    result.sameLocks = best.outcome.likeness.sameLocks;
    result.asSeen = result.reproduced && isAsSeen(best.plan, evidence);
    if (result.reproduced) {
        noteDepartures(best.plan, evidence, result.notes);
        std::ranges::copy(best.outcome.likeness.differences, std::back_inserter(result.notes));
    } else {
        result.missing = reasonsForFailure(deadlock, evidence, trials, version);
    }
    describe(result.scenario, result, evidence);
    if (const auto least =
            result.reproduced && !options.onlySeen ? reproduction::cutDown(trials, evidence, best) : std::nullopt) {
        result.cutDown = trials.scenarioOf(*least);
        result.cutDown->description =
            say("It is cut down to the statements and rows that the deadlock needs. Test a fix "
                "on the whole scenario.");
        describe(*result.cutDown, result, evidence);
    }
    for (const auto& plan : result.reproduced && !options.onlySeen ? reproduction::otherPlans(trials, evidence, best)
                                                                   : std::vector<reproduction::Plan>()) {
        auto scenario = trials.scenarioOf(plan);
        describe(scenario, {.reproduced = true, .server = result.server}, evidence);
        if (const auto replay = replayOf(bench, scenario); !replay.deadlocks.empty())
            result.others.push_back({diagnose(replay), std::move(scenario)});
    }
    result.attempts = trials.attempts();
    return result;
}

} // namespace lockscope
