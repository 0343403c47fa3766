#include "app/scenario_commands.h"

#include "core/load/scenario_file.h"

namespace lockscope::app {

void inScenarioFile(const std::string& path, const std::function<void()>& job)
{
    try {
        job();
    } catch (const ScenarioError& error) {
        throw Error(fmt::format("{}: {}", path, error.what()));
    }
}

Scenario loadScenario(const std::string& path)
{
    Scenario scenario;
    inScenarioFile(path, [&] { scenario = parseScenario(readScenarioText(path)); });
    return scenario;
}

Commands scenarioCommands()
{
    return {replayCommand()};
}

} // namespace lockscope::app
