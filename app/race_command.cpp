#include "app/race_command.h"

#include "app/changes_command.h"
#include "app/scenario_commands.h"
#include "core/case/incidents/reading.h"
#include "core/fix/verify/race.h"

#include <cmath>
#include <filesystem>

namespace lockscope::app {
namespace {

int runRace(const Invocation& invocation)
{
    if (invocation.has("rounds") && invocation.has("for"))
        throw Error(say("--rounds and --for both say when to stop. Give only one."));
    RaceOptions options;
    constexpr double mostRounds = 1e9;
    const auto rounds = invocation.number("rounds", options.rounds);
    if (rounds != std::floor(rounds) || rounds > mostRounds)
        throw Error(say("--rounds takes a whole number, up to a billion."));
    options.rounds = static_cast<int>(rounds);
    if (invocation.has("for"))
        options.duration = std::chrono::ceil<std::chrono::milliseconds>(
            std::chrono::duration<double>(std::min(invocation.number("for", 0), mostRounds)));
    // A scenario that cannot be read is reported with the others' results.
    if (invocation.has("schema") || (std::filesystem::is_regular_file(invocation.files.front()) &&
                                     kindOfFile(invocation.input(invocation.files.front())) == FileKind::QueryLog))
        return raceQueryLogs(invocation);
    return forEachScenario(invocation, [&](Workbench& bench, const std::string& path, const Scenario& scenario) {
        const auto result = race(bench, scenario, options);
        const auto text = fmt::format("{}: {}", path, describeRace(result));
        if (invocation.has("json")) {
            Json fields{{"file", path}};
            fields.update(raceJson(result));
            printJson(fields);
        } else {
            print(text);
        }
        const bool alwaysFails = !result.coverage.complete();
        std::ranges::for_each(result.coverage.reasons(), report);
        for (const auto& assumed : result.coverage.assumed())
            report(say("Assumed: {}", assumed));
        return TestResult{.failure = mishapsOf(result) > 0 || alwaysFails ? text : ""};
    });
}

} // namespace

Json raceJson(const RaceResult& result)
{
    auto errors = Json::object();
    for (const auto& [code, count] : result.errors)
        errors[std::to_string(code)] = count;
    return {{"rounds", result.rounds},
            {"deadlocks", result.deadlocks},
            {"timeouts", result.timeouts},
            {"failed_checks", result.failedChecks},
            {"errors", errors},
            {"per_second", std::round(result.perSecond * 10) / 10}};
}

std::string describeRace(const RaceResult& result)
{
    Strings errors;
    for (const auto& [code, count] : result.errors)
        errors.push_back(fmt::format("{} × {}", count, code));
    return say("{} at {:.0f} a second: {} with a deadlock, {} with a timeout, {} with a failed check. Errors: {}.",
               counted(static_cast<std::size_t>(result.rounds), "round", "rounds"), result.perSecond, result.deadlocks,
               result.timeouts, result.failedChecks, errors.empty() ? say("none") : join(errors, ", "));
}

Command raceCommand()
{
    return {"race",
            "Run a scenario's sessions, or a query log's transactions, freely and at once, and count what goes wrong",
            Command::Files::Many,
            {jsonOption(),
             junitOption(),
             {"--schema", "For a query log: a dump of the database", Option::Takes::Values},
             clientsOption(),
             {"--rounds", "How many times, each on fresh tables (200; a query log once)"},
             {"--for", "Or for this many seconds"}},
            true,
            runRace};
}

} // namespace lockscope::app
