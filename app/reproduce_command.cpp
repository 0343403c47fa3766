#include "app/incident_commands.h"
#include "app/output.h"
#include "app/server_options.h"
#include "core/incidents/reading.h"
#include "core/platform/files.h"
#include "core/schema/definitions.h"

namespace lockscope::app {
namespace {

std::size_t chosenDeadlock(const Recording& recording, const Invocation& invocation)
{
    const auto& path = invocation.files.front();
    if (recording.deadlocks.empty())
        throw Error(say("There is no deadlock in {}.", path));
    const auto shapes = recording.groups.size();
    const auto shape = toNumber<std::size_t>(invocation.has("shape") ? invocation.value("shape") : "1").value_or(0);
    if (shape < 1 || shape > shapes)
        throw Error(say("--shape needs a number from 1 to {}, the number of shapes in {}.", shapes, path));
    if (shapes > 1 && !invocation.has("shape"))
        report(say("{} has deadlocks of {} shapes. This is the most frequent; --shape picks another.", path, shapes));
    return static_cast<std::size_t>(recording.groups[shape - 1].examples.at(0));
}

int runReproduce(const Invocation& invocation)
{
    const auto path = invocation.value("output");
    const auto found = reproduceReport(invocation);
    const auto& result = found.reproduction;
    const auto text = result.scenario.steps.empty() ? "" : writeScenario(result.scenario);
    if (!path.empty() && !text.empty())
        platform::writeFile(path, text);
    if (invocation.has("json")) {
        printJson({{"reproduced", result.reproduced},
                   {"server", result.server},
                   {"scenario", orNull(text)},
                   {"deadlock", result.report ? deadlockJson(*result.report) : Json()},
                   {"missing", result.missing},
                   {"notes", result.notes}});
        return result.reproduced ? Done : Found;
    }
    print(say("Reported:"));
    printDeadlock(found.original, found.catalog);
    if (auto again = result.report) {
        again->caveats.clear();
        print(result.reproduced ? say("\nReproduced on {}:", result.server)
                                : say("\nThe closest on {}:", result.server));
        printDeadlock(*again, found.catalog);
    }
    print(result.reproduced ? say("\nThis is one way to get the deadlock. What is guessed is marked in the scenario.")
                            : say("\nNot reproduced."));
    for (const auto& sentences : {result.missing, result.notes})
        for (const auto& sentence : sentences)
            printParagraph(sentence, 2);
    if (!text.empty())
        print(path.empty()        ? "\n" + text
              : result.reproduced ? say("The scenario is in {}.", path)
                                  : say("The closest attempt is in {}.", path));
    return result.reproduced ? Done : Found;
}

} // namespace

std::vector<Option> reproduceOptions()
{
    return {{"--schema", "A file with the CREATE TABLE statements of the report's tables"},
            {"--shape", "Which shape of a log's deadlocks, by its number in `lockscope read` (1)"},
            {"--time-limit", "How many seconds to search for (30)"}};
}

ReproducedReport reproduceReport(const Invocation& invocation)
{
    constexpr double usualSeconds = 30;
    const std::chrono::duration<double> budget(invocation.number("time-limit", usualSeconds));
    const auto definitions = invocation.has("schema") ? readDefinitionsFile(invocation.value("schema")) : "";
    auto recording = readIncidents({invocation.files.front()}, {.summaryOnly = true, .stop = invocation.stop});
    const auto chosen = chosenDeadlock(recording, invocation);
    if (definitions.empty() && recording.catalog->tables.empty())
        throw Error(say("A report does not define its tables. Give their CREATE TABLE statements with --schema FILE."));
    const auto named = namedServer(invocation);
    ReproducedReport result{named ? *named : sandboxFor(invocation, recording.deadlocks.at(chosen).dialect)};
    Workbench bench(result.server, invocation.stop);
    if (!definitions.empty()) {
        const auto catalog = std::make_shared<Catalog>(parseDefinitions(bench, definitions, recording.warnings));
        recording = withCatalog(std::move(recording), catalog);
    }
    for (const auto& warning : recording.warnings)
        report(warning);
    result.catalog = *recording.catalog;
    result.original = recording.deadlocks.at(chosen);
    constexpr int reportsOfProgress = 6;
    int reported = 0;
    const auto progress = [&](ReproduceProgress now) {
        if (const auto due = static_cast<int>(now.fraction * reportsOfProgress); std::exchange(reported, due) < due)
            report(say("Searching: {} attempts in {:.0f} s.", now.attempts, now.fraction * budget.count()));
    };
    result.reproduction = reproduce(bench, result.original, result.catalog,
                                    {std::chrono::ceil<std::chrono::milliseconds>(budget), progress});
    return result;
}

Command reproduceCommand()
{
    auto options = reproduceOptions();
    options.push_back({"-o,--output", "Where to write the scenario"});
    options.push_back(jsonOption());
    return {"reproduce", "Build a scenario that gives the deadlock of a report", Command::Files::One, options, true,
            runReproduce};
}

} // namespace lockscope::app
