#include "app/changes_command.h"
#include "app/incident_commands.h"
#include "app/output.h"
#include "app/race_command.h"
#include "app/scenario_commands.h"
#include "app/server_options.h"
#include "core/case/casefile/answers.h"
#include "core/case/casefile/use_cases.h"
#include "core/case/incidents/reading.h"
#include "core/fix/verify/prover.h"
#include "core/present/outline/side_by_side.h"

namespace lockscope::app {
namespace {

Json textOf(const std::optional<Scenario>& scenario)
{
    return scenario ? Json(writeScenario(*scenario)) : Json();
}

Json findingJson(const std::string& path, const Finding& finding)
{
    const auto& found = finding.report;
    Json fields{{"file", path},
                {"pattern", found.diagnosis.pattern},
                {"other_causes", found.diagnosis.otherCauses},
                {"title", found.diagnosis.title},
                {"explanation", found.diagnosis.paragraphs()},
                {"scenario", finding.scenario.steps.empty() ? Json() : textOf(finding.scenario)},
                {"question", orNull(finding.doubts.empty() ? "" : questionOf(finding))},
                {"other_explanations", mapped(finding.others, explanationJson)},
                {"fixes", mapped(found.fixes, fixJson)}};
    if (found.race)
        fields["race"] = raceJson(*found.race);
    return fields;
}

void printFixReport(const FixReport& found)
{
    print(fmt::format("{} ({})", found.diagnosis.title, found.diagnosis.pattern));
    for (const auto& paragraph : found.diagnosis.paragraphs())
        printParagraph(paragraph, 2);
    if (found.race)
        printParagraph(say("Run freely, unchanged: {}", describeRace(*found.race)), 2);
    for (const auto& fix : found.fixes) {
        print(fmt::format("\n{}: {} ({})", upper(verdictName(fix.verdict)), fix.title, fix.id));
        printFixDetails(fix);
        for (const auto& line : foldedDiff(fix.diff))
            print("    " + line);
        if (fix.inFramework && fix.verdict != Verdict::Refuted) {
            printParagraph(say("In {} (untested; the SQL above is what was tested):", fix.inFramework->framework), 2);
            for (const auto line : split(fix.inFramework->code, '\n'))
                print(fmt::format("    {}", line));
        }
    }
}

ProveOptions proveOptions(const Invocation& invocation)
{
    ProveOptions options{.races = invocation.has("race")};
    options.budgetPerFix = invocation.seconds("budget", options.budgetPerFix);
    if (invocation.has("try"))
        options.own = loadScenario(invocation.input(invocation.value("try")));
    options.progress = [told = Strings()](const FixReport& sofar) mutable {
        for (const auto& fix : sofar.fixes) {
            if (fix.verdict != Verdict::Pending && fix.scenario && !has(told, fix.id)) {
                told.push_back(fix.id);
                report(fmt::format("{}: {}", fix.id, verdictName(fix.verdict)));
            }
        }
    };
    return options;
}

FixReport proveScenario(const Scenario& scenario, const Invocation& invocation)
{
    Workbench bench(serverFor(invocation, scenario.server), invocation.stop);
    const auto dump = namedDump(invocation);
    auto options = proveOptions(invocation);
    options.dump = dump ? &*dump : nullptr;
    return testFixes(bench, {.scenario = scenario}, options);
}

void printQuestion(const Finding& finding)
{
    const auto question = questionOf(finding);
    if (question.empty())
        return;
    print("");
    printParagraph(say("One question would settle the guesses. {} These all give your report:", question), 0);
    const auto list = [](const std::string& title, const Scenario& scenario) {
        print("  " + title);
        for (const auto& statement : guessedStatements(scenario))
            print("    " + elide(statement, 116));
    };
    list(finding.report.diagnosis.title, finding.scenario);
    for (const auto& other : finding.others)
        list(other.cause.title, other.scenario);
    printParagraph(
        say("Look for such statements in your code. Then run this again with --before 'T1: STATEMENT; STATEMENT', "
            "once for each transaction, and the fixes are tested on those."),
        0);
}

/// Its scenario has no steps unless fixes were tested on it.
Finding fixReported(const Invocation& invocation)
{
    const auto& path = invocation.files.front();
    const auto dump = namedDump(invocation);
    auto proving = proveOptions(invocation);
    proving.dump = dump ? &*dump : nullptr;
    if (!dump || kindOfFile(invocation.input(path)) == FileKind::Recording) {
        const auto recording = readIncidents({invocation.input(path)}, {.summaryOnly = true, .stop = invocation.stop});
        if (recording.source == Source::Replay) {
            const auto scenario = parseScenario(recording.scenario);
            return {.scenario = scenario, .report = proveScenario(scenario, invocation)};
        }
        // The kinds of wait are numbered after those of deadlock.
        const auto shape = static_cast<std::size_t>(invocation.number("shape", 1));
        const auto waits = shape > recording.groups.size() ? waitKindsOf(recording) : std::vector<WaitKind>();
        if (const auto position = shape - 1 - recording.groups.size(); position < waits.size()) {
            return explainWait(
                recording, waits[position], [&](const std::string& wanted) { return serverFor(invocation, wanted); },
                invocation.stop, proving);
        }
    }
    const auto named = namedDeadlock(invocation);
    auto finding = explainAndFix(*named.bench, named.incidents, named.deadlock, named.reproducing, proving);
    auto& explanation = finding.report.diagnosis.explanation;
    if (!finding.missing.empty()) {
        explanation.push_back(say("No fix is tested. {}", join(finding.missing, " ")));
        finding.scenario = {};
        return finding;
    }
    explanation.push_back(
        invocation.has("before") && finding.doubts.empty()
            ? say("The fixes were tested on the statements that you gave.")
        : finding.doubts.empty()
            ? say("The fixes were tested on the logged transactions. `lockscope reproduce` shows them.")
            : say("The fixes were tested on one way to get the reported deadlock, with "
                  "guessed rows and steps. The keys above are its own. `lockscope reproduce` shows it."));
    if (invocation.has("log"))
        explanation.push_back(say("These verdicts cover only those transactions. A change can make others deadlock: "
                                  "`lockscope fix --all` tests against the whole log."));
    return finding;
}

int runFix(const Invocation& invocation)
{
    if (invocation.has("all") && invocation.has("try"))
        throw Error(say("--try tests your fix of one scenario, and --all looks for changes itself. Give only one."));
    if (invocation.has("all"))
        return fixAll(invocation);
    if (invocation.files.size() > 1 || invocation.has("write-log") || invocation.has("output"))
        throw Error(say("Several files, --write-log and --output need --all."));
    const auto& path = invocation.files.front();
    Finding found;
    if (kindOfFile(invocation.input(path)) == FileKind::Scenario) {
        found.scenario = loadScenario(invocation.input(path));
        inScenarioFile(path, [&] { found.report = proveScenario(found.scenario, invocation); });
    } else {
        found = fixReported(invocation);
    }
    if (invocation.has("json")) {
        printJson(findingJson(path, found));
    } else {
        printFixReport(found.report);
        if (!found.incident.empty() && !found.doubts.empty())
            printQuestion(found);
    }
    return found.report.provedAny() ? Done : Found;
}

} // namespace

void printFixDetails(const Fix& fix)
{
    for (const auto& paragraph : {fix.explanation, fix.cost.empty() ? "" : say("Cost: {}", fix.cost), fix.reason})
        if (!paragraph.empty())
            printParagraph(paragraph, 2);
    if (fix.rowLocks)
        printParagraph(fix.rowLocks->sentence(), 2);
    for (const auto& assumed : fix.assumes)
        printParagraph(say("It holds if: {}", assumed), 2);
    for (const auto& duty : fix.duties)
        printParagraph(say("The application must: {}", duty), 2);
    if (fix.race)
        printParagraph(say("Run freely: {}", describeRace(*fix.race)), 2);
}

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
                {"assumes", fix.assumes},
                {"row_locks", fix.rowLocks ? Json{{"before", fix.rowLocks->before},
                                                  {"after", fix.rowLocks->after},
                                                  {"table_rows", fix.rowLocks->tableRows},
                                                  {"real_size", fix.rowLocks->realSize}}
                                           : Json()},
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
    options.insert(
        options.begin(),
        {jsonOption(),
         {"--all", "Give one list of changes, tested together on a whole query log", Option::Takes::Nothing},
         {"--write-log", "With --all: write the workload as it runs with the changes to this file"},
         {"-o,--output", "With --all: write a ticket to this .md or .html file"},
         clientsOption(),
         {"--try", "A scenario with your own fix, to test in the place of LockScope's"},
         {"--budget", "Seconds after which the search for one fix stops (40); with --all, for the whole (110)"},
         {"--race", "Also race the original and each proven fix", Option::Takes::Nothing}});
    return {"fix",
            "Name the cause of a scenario or a report, propose fixes, and test each",
            Command::Files::Many,
            options,
            true,
            runFix};
}

} // namespace lockscope::app
