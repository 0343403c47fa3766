#include "app/scenario_commands.h"

#include "app/output.h"
#include "app/server_options.h"
#include "core/present/resources/scenario_file.h"
#include "core/present/resources/tracks.h"

namespace lockscope::app {
namespace {

int runLessons(const Invocation& invocation)
{
    const auto lessonJson = [](const Lesson& lesson) { return Json{{"name", lesson.name}, {"title", lesson.title}}; };
    const auto trackJson = [](const Track& track) {
        return Json{{"name", track.path},
                    {"title", track.title},
                    {"goal", track.goal},
                    {"minutes", track.minutes},
                    {"lessons", track.lessons}};
    };
    if (invocation.has("json")) {
        printJson({{"lessons", mapped(lessons(), lessonJson)}, {"tracks", mapped(tracks(), trackJson)}});
        return Done;
    }
    for (const auto& lesson : lessons())
        print(fmt::format("{:<28} {}", lesson.name, lesson.title));
    // Scripts take each line of the output for a lesson.
    for (const auto& track : tracks())
        report(fmt::format("{:<28} {}", track.path,
                           say("{}: {} lessons in {} minutes", track.title, track.lessons.size(), track.minutes)));
    return Done;
}

} // namespace

void inScenarioFile(const std::string& path, const std::function<void()>& job)
{
    try {
        job();
    } catch (const ScenarioError& error) {
        throw Error(fmt::format("{}: {}", path, error.what()));
    }
}

Scenario loadScenario(const InputFile& file)
{
    Scenario scenario;
    inScenarioFile(file.path, [&] { scenario = parseScenario(readScenarioText(file)); });
    return scenario;
}

int forEachScenario(const Invocation& invocation, const ScenarioJob& job)
{
    std::optional<Workbench> bench;
    std::string wanted;
    std::vector<TestResult> results;
    int status = Done;
    bool serverFailed = false;
    for (const auto& path : invocation.files) {
        const auto start = std::chrono::steady_clock::now();
        TestResult result;
        std::optional<Scenario> scenario;
        try {
            scenario = loadScenario(invocation.input(path));
        } catch (const Error& error) {
            result.error = error.what();
        }

        try {
            const bool isFree = bench && bench->server().sandbox && !invocation.has("sandbox");
            if (scenario && (!bench || (isFree && scenario->server != wanted))) {
                bench.reset();
                wanted = scenario->server;
                bench.emplace(serverFor(invocation, wanted), invocation.stop);
            }
            result = scenario ? job(*bench, path, *scenario) : result;
        } catch (const ScenarioError& error) {
            result.error = fmt::format("{}: {}", path, error.what());
        } catch (const Error& error) {
            result.error = error.what();
            serverFailed = true;
        }
        if (!result.error.empty())
            report("lockscope: " + result.error);
        status = std::max<int>(status, !result.error.empty() ? BadInput : !result.failure.empty() ? Found : Done);
        result.name = path;
        result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        results.push_back(std::move(result));
        if (serverFailed)
            break;
    }
    while (results.size() < invocation.files.size())
        results.push_back({.name = invocation.files[results.size()], .error = say("It did not run.")});
    if (invocation.has("junit"))
        writeJUnit(invocation.value("junit"), results);
    const bool doubtful = findIf(results, [](const TestResult& each) { return !each.doubt.empty(); });
    return status == Done && doubtful ? Incomplete : status;
}

Option junitOption()
{
    return {"--junit", "Also write the results to this file, as JUnit XML"};
}

Commands scenarioCommands()
{
    return {replayCommand(),
            exploreCommand(),
            raceCommand(),
            fixCommand(),
            scanCommand(),
            preflightCommand(),
            attachCommand(),
            {"lessons", "List the built-in lessons", Command::Files::None, {jsonOption()}, false, runLessons}};
}

} // namespace lockscope::app
