#pragma once

#include "core/search/scan/report.h"
#include "core/search/scan/schedule_runner.h"

namespace lockscope::scan {

bool runsToADeadlock(Workbench& bench, const Scenario& scenario);

/// Writes an attempt that deadlocked as a scenario, and replays that from its text on new tables. Gives the finding,
/// without its id and its clashes, only if the replay deadlocks too. `rowChanges` are those that its group needs.
std::optional<Finding> confirm(Workbench& bench, const Application& application, const ScheduleRun& attempt,
                               const Strings& rowChanges);

} // namespace lockscope::scan
