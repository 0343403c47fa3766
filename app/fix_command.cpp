#include "app/incident_commands.h"
#include "app/output.h"
#include "app/race_command.h"
#include "app/scenario_commands.h"
#include "app/server_options.h"
#include "core/incidents/reading.h"
#include "core/verify/prover.h"

namespace lockscope::app {
namespace {

Json textOf(const std::optional<Scenario>& scenario)
{
    return scenario ? Json(writeScenario(*scenario)) : Json();
}

Json fixReportJson(const std::string& path, const FixReport& found, const std::optional<Scenario>& tested)
{
    Json fields{{"file", path},
                {"pattern", found.diagnosis.pattern},
                {"title", found.diagnosis.title},
                {"explanation", found.diagnosis.explanation},
                {"scenario", textOf(tested)},
                {"fixes", mapped(found.fixes, fixJson)}};
    if (found.race)
        fields["race"] = raceJson(*found.race);
    return fields;
}

void printFixReport(const FixReport& found)
{
    print(fmt::format("{} ({})", found.diagnosis.title, found.diagnosis.pattern));
    for (const auto& paragraph : found.diagnosis.explanation)
        printParagraph(paragraph, 2);
    if (found.race)
        printParagraph(say("Raced as it is: {}", describeRace(*found.race)), 2);
    for (const auto& fix : found.fixes) {
        print(fmt::format("\n{}: {} ({})", upper(verdictName(fix.verdict)), fix.title, fix.id));
        for (const auto& paragraph : {fix.explanation, say("Cost: {}", fix.cost), fix.reason})
            printParagraph(paragraph, 2);
        for (const auto& duty : fix.duties)
            printParagraph(say("The application must: {}", duty), 2);
        if (fix.race)
            printParagraph(say("Raced: {}", describeRace(*fix.race)), 2);
        for (const auto& line : fix.diff)
            if (line.change != Change::Same)
                print("    " + line.written());
        if (fix.inFramework && fix.verdict != Verdict::Refuted) {
            printParagraph(say("In {} (untested; the SQL above is what was tested):", fix.inFramework->framework), 2);
            for (const auto line : split(fix.inFramework->code, '\n'))
                print(fmt::format("    {}", line));
        }
    }
}

FixReport proveOn(const Server& server, const Scenario& scenario, const Invocation& invocation)
{
    Workbench bench(server, invocation.stop);
    ProveOptions options{.races = invocation.has("race")};
    options.budgetPerFix = invocation.seconds("budget", options.budgetPerFix);
    Strings told;
    options.progress = [&](const FixReport& sofar) {
        for (const auto& fix : sofar.fixes) {
            if (fix.verdict != Verdict::Pending && fix.scenario && !has(told, fix.id)) {
                told.push_back(fix.id);
                report(fmt::format("{}: {}", fix.id, verdictName(fix.verdict)));
            }
        }
    };
    return proveFixes(bench, scenario, options);
}

FixReport untested(Diagnosis diagnosis, const std::string& reason)
{
    auto fixes = adviceFor(diagnosis);
    diagnosis.explanation.push_back(say("The deadlock could not be reproduced, so no fix is tested. {}", reason));
    return {std::move(diagnosis), std::move(fixes)};
}

/// Sets `reproduced` to the scenario on which the fixes were tested, if there is one.
FixReport fixReported(const Invocation& invocation, std::optional<Scenario>& reproduced)
{
    const auto& path = invocation.files.front();
    if (!invocation.has("schema")) {
        const auto recording = readIncidents({invocation.input(path)}, {.summaryOnly = true, .stop = invocation.stop});
        if (recording.source == Source::Replay) {
            reproduced = parseScenario(recording.scenario);
            return proveOn(serverFor(invocation, reproduced->server), *reproduced, invocation);
        }
    }
    const auto attempt = reproduceReport(invocation);
    const auto& result = attempt.reproduction;
    if (result.reproduced) {
        reproduced = result.scenario;
        auto found = proveOn(attempt.server, result.scenario, invocation);
        auto& explanation = found.diagnosis.explanation;
        explanation.push_back(
            result.asSeen ? say("The fixes were tested on the logged transactions. `lockscope reproduce` shows them.")
                          : say("The fixes were tested on one way to get the reported deadlock, with "
                                "guessed rows and steps. `lockscope reproduce` shows it."));
        if (result.inferred)
            explanation.push_back(
                say("The tables were inferred from the report. Give the real ones with --schema before "
                    "you rely on a verdict."));
        return found;
    }
    return untested(diagnose(attempt.original, attempt.catalog), join(result.missing, " "));
}

int runFix(const Invocation& invocation)
{
    const auto& path = invocation.files.front();
    FixReport found;
    std::optional<Scenario> scenario;
    if (kindOfFile(invocation.input(path)) == FileKind::Scenario) {
        scenario = loadScenario(invocation.input(path));
        inScenarioFile(path, [&] { found = proveOn(serverFor(invocation, scenario->server), *scenario, invocation); });
    } else {
        found = fixReported(invocation, scenario);
    }
    if (invocation.has("json"))
        printJson(fixReportJson(path, found, scenario));
    else
        printFixReport(found);
    return found.provedAny() ? Done : Found;
}

} // namespace

Json fixJson(const Fix& fix)
{
    Json fields{{"id", fix.id},
                {"title", fix.title},
                {"verdict", verdictName(fix.verdict)},
                {"reason", fix.reason},
                {"orders", fix.orders},
                {"scenario", textOf(fix.scenario)},
                {"counterexample", textOf(fix.counterexample)},
                {"explanation", fix.explanation},
                {"cost", fix.cost},
                {"diff", mapped(fix.diff, &DiffLine::written)},
                {"duties", fix.duties},
                {"in_framework", fix.inFramework ? Json{{"framework", fix.inFramework->framework},
                                                        {"code", fix.inFramework->code},
                                                        {"tested", false}}
                                                 : Json()}};
    if (fix.race)
        fields["race"] = raceJson(*fix.race);
    return fields;
}

Command fixCommand()
{
    auto options = reproduceOptions();
    options.insert(options.begin(), {jsonOption(),
                                     {"--budget", "Seconds after which the search for one fix stops (40)"},
                                     {"--race", "Also race the original and each proven fix", Option::Takes::Nothing}});
    return {"fix",
            "Name the cause of a scenario or a report, propose fixes, and test each",
            Command::Files::One,
            options,
            true,
            runFix};
}

} // namespace lockscope::app
