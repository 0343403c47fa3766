#pragma once

#include "app/command.h"
#include "core/scenario/scenario.h"

namespace lockscope::app {

/// Runs `job`, and puts the file's name in front of a mistake in the scenario.
void inScenarioFile(const std::string& path, const std::function<void()>& job);
Scenario loadScenario(const std::string& path);

Command replayCommand();

} // namespace lockscope::app
