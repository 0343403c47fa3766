#include "core/reproduce/reproducer.h"

#include "core/reproduce/search.h"

namespace lockscope {
namespace {

using reproduction::Evidence;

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

Strings reasonsForFailure(const Deadlock& deadlock, const Evidence& evidence, const reproduction::Trials& trials,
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
    if (trials.failures().empty())
        reasons.push_back(
            say("None of {} attempts gave this deadlock. The transactions' earlier statements would help: "
                "add them to the scenario, or record them with `lockscope capture`.",
                trials.attempts()));
    return reasons;
}

void describe(Reproduction& result, const Evidence& evidence)
{
    Strings tables;
    for (const auto& member : evidence.members)
        addOnce(tables, member.waits().table);
    auto& scenario = result.scenario;
    scenario.title = result.reproduced ? say("One way to get the reported deadlock on {}", listInWords(tables))
                                       : say("An attempt at the reported deadlock on {}", listInWords(tables));
    Strings lines{result.reproduced ? say("On {} this gives the waits of the report. Your application may get there "
                                          "another way:\ncompare what is marked as guessed with its code.",
                                          result.server)
                                    : say("On {} this does NOT give the reported deadlock. It is the closest attempt.",
                                          result.server)};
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
    const auto evidence = reproduction::gatherEvidence(bench, deadlock, catalog);
    Reproduction result{.missing = evidence.missing, .notes = evidence.notes, .server = version.name()};
    if (!evidence.missing.empty())
        return result;
    reproduction::Trials trials(bench, evidence, options);
    const auto best = reproduction::searchPlans(trials, evidence);
    result.reproduced = best.outcome.likeness.matches;
    result.scenario = trials.scenarioOf(best.plan);
    result.report = best.outcome.report;
    result.attempts = trials.attempts();
    if (result.reproduced)
        std::ranges::copy(best.outcome.likeness.differences, std::back_inserter(result.notes));
    else
        result.missing = reasonsForFailure(deadlock, evidence, trials, version);
    describe(result, evidence);
    return result;
}

} // namespace lockscope
