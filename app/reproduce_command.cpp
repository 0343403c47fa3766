#include "app/incident_commands.h"
#include "app/output.h"
#include "app/server_options.h"
#include "core/base/platform/files.h"
#include "core/case/casefile/answers.h"
#include "core/case/casefile/finding.h"
#include "core/case/casefile/use_cases.h"
#include "core/case/incidents/joining.h"
#include "core/copy/schema/definitions.h"
#include "core/copy/schema/reached_part.h"

namespace lockscope::app {
namespace {

std::size_t chosenShape(const Recording& recording, const Invocation& invocation)
{
    const auto& path = invocation.files.front();
    if (recording.deadlocks.empty())
        throw Error(say("There is no deadlock in {}.", path));
    const auto shapes = recording.groups.size();
    const auto shape = toNumber<std::size_t>(invocation.has("shape") ? invocation.value("shape") : "1").value_or(0);
    if (shape < 1 || shape > shapes)
        throw Error(say("--shape needs a number from 1 to {}, the number of kinds of deadlock in {}.", shapes, path));
    if (shapes > 1 && !invocation.has("shape"))
        report(say("{} has {} kinds of deadlock. This is the most frequent; --shape picks another.", path, shapes));
    return shape - 1;
}

int runReproduce(const Invocation& invocation)
{
    const auto path = invocation.value("output");
    const auto found = namedDeadlock(invocation);
    const auto result = reproduceIncident(*found.bench, found.incidents, found.deadlock, found.reproducing);
    const auto& chosen = invocation.has("cut-down") && result.cutDown ? *result.cutDown : result.scenario;
    const auto text = chosen.steps.empty() ? "" : writeScenario(chosen);
    if (!path.empty() && !text.empty())
        platform::writeFile(path, text);
    if (invocation.has("json")) {
        printJson({{"reproduced", result.reproduced},
                   {"server", result.server},
                   {"scenario", orNull(text)},
                   {"cut_down", result.cutDown ? Json(writeScenario(*result.cutDown)) : Json()},
                   {"as_seen", result.asSeen},
                   {"other_explanations", mapped(result.others, explanationJson)},
                   {"tables_inferred", result.inferred},
                   {"deadlock", result.report ? deadlockJson(*result.report, *found.incidents.catalog) : Json()},
                   {"missing", result.missing},
                   {"notes", result.notes}});
        return result.reproduced ? Done : Found;
    }
    print(say("Reported:"));
    printDeadlock(found.deadlock, *found.incidents.catalog);
    if (auto again = result.report) {
        again->caveats.clear();
        print(result.reproduced ? say("\nReproduced on {}:", result.server)
                                : say("\nThe closest on {}:", result.server));
        printDeadlock(*again, *found.incidents.catalog);
    }
    print(result.asSeen       ? say("\nThe logged statements give this deadlock. None is guessed.")
          : result.reproduced ? say("\nThis is one way to get the deadlock. What is guessed is marked in the scenario.")
                              : say("\nNot reproduced."));
    for (const auto& sentences : {result.missing, result.notes})
        for (const auto& sentence : sentences)
            printParagraph(sentence, 2);
    if (result.cutDown && !invocation.has("cut-down"))
        printParagraph(say("--cut-down gives only the statements and rows that the deadlock needs."), 2);
    if (!result.asSeen && !invocation.has("log"))
        printLoggingAdvice(found.deadlock.dialect);
    if (!text.empty())
        print(path.empty()        ? "\n" + text
              : result.reproduced ? say("The scenario is in {}.", path)
                                  : say("The closest attempt is in {}.", path));
    return result.reproduced ? Done : Found;
}

} // namespace

std::vector<Option> reproduceOptions()
{
    auto options = evidenceOptions();
    options.push_back({"--shape", "Which shape of a log's deadlocks, by its number in `lockscope read` (1)"});
    options.push_back({"--before",
                       "What a transaction sent before the reported statement, such as 'T1: INSERT ...; UPDATE ...'",
                       Option::Takes::Values});
    options.push_back({"--time-limit", "How many seconds to search for (13)"});
    return options;
}

NamedDeadlock namedDeadlock(const Invocation& invocation)
{
    constexpr double usualSeconds = usualReproduceTime.count();
    const std::chrono::duration<double> budget(invocation.number("time-limit", usualSeconds));
    const auto dump = namedDump(invocation);
    const ReadOptions options{.summaryOnly = true, .stop = invocation.stop};
    const auto logs = invocation.inputs(invocation.values("log"));
    auto recording = readIncidents({invocation.input(invocation.files.front())}, options);
    const auto shape = chosenShape(recording, invocation);
    if (!dump && !logs.empty())
        recording = withLogs(std::move(recording), logs, options);
    const auto& first = bestExample(recording, recording.groups[shape]);
    const auto named = namedServer(invocation);
    auto bench = std::make_unique<Workbench>(
        named ? *named
              : sandboxFor(invocation, first.dialect, first.server.empty() && dump ? dump->server() : first.server),
        invocation.stop);
    if (dump)
        recording = withDumpAndLogs(*bench, std::move(recording), *dump, logs, options);
    std::ranges::for_each(recording.warnings, report);
    if (dump && recording.catalog->tables.empty())
        report(say("{} defines none of the report's tables.", invocation.value("schema")));

    const auto progress = [budget, reported = 0](ReproduceProgress now) mutable {
        constexpr int reportsOfProgress = 6;
        if (const auto due = static_cast<int>(now.fraction * reportsOfProgress); std::exchange(reported, due) < due)
            report(say("Searching: {} attempts in {:.0f} s.", now.attempts, now.fraction * budget.count()));
    };
    auto deadlock = bestExample(recording, recording.groups[shape]);
    for (const auto& answer : invocation.values("before")) {
        const auto colon = answer.find(':');
        const auto number = colon == std::string::npos || !answer.starts_with('T')
                                ? 0
                                : toNumber<std::size_t>(answer.substr(1, colon - 1)).value_or(0);
        if (number < 1 || number > deadlock.transactions.size())
            throw Error(say("--before needs a transaction from T1 to T{}, a colon, and its earlier statements, if any.",
                            deadlock.transactions.size()));
        deadlock = withEarlierStatements(std::move(deadlock), number - 1, answer.substr(colon + 1));
    }
    // The user's statements may use tables that the report does not.
    if (dump && invocation.has("before")) {
        Strings warnings;
        recording.catalog =
            std::make_shared<const Catalog>(loadDefinitions(*bench, *dump, statementsOf(deadlock), warnings));
        std::erase_if(warnings, [&](const std::string& each) { return has(recording.warnings, each); });
        std::ranges::for_each(warnings, report);
        std::ranges::move(warnings, std::back_inserter(recording.warnings));
    }
    return {std::move(bench),
            std::move(recording),
            std::move(deadlock),
            {std::chrono::ceil<std::chrono::milliseconds>(budget), progress}};
}

Command reproduceCommand()
{
    auto options = reproduceOptions();
    options.push_back(
        {"--cut-down", "Give only the statements and rows that the deadlock needs", Option::Takes::Nothing});
    options.push_back({"-o,--output", "Where to write the scenario"});
    options.push_back(jsonOption());
    return {"reproduce", "Build a scenario that gives the deadlock of a report", Command::Files::One, options, true,
            runReproduce};
}

} // namespace lockscope::app
