#pragma once

#include "app/command.h"
#include "app/junit.h"
#include "app/output.h"
#include "core/run/explore/explorer.h"
#include "core/server/workbench.h"

namespace lockscope::app {

/// Runs `job`, and puts the file's name in front of a mistake in the scenario.
void inScenarioFile(const std::string& path, const std::function<void()>& job);
Scenario loadScenario(const InputFile& file);

using ScenarioJob = std::function<TestResult(Workbench&, const std::string& path, const Scenario&)>;
/// Runs the job on each file, past any that has a mistake, writes the JUnit report, and gives the exit status.
int forEachScenario(const Invocation& invocation, const ScenarioJob& job);

Option junitOption();

Command replayCommand();
Command exploreCommand();
Command raceCommand();
Command fixCommand();
Command scanCommand();
Command preflightCommand();
Command attachCommand();

Json explorationJson(const std::string& path, const Exploration& found);

} // namespace lockscope::app
