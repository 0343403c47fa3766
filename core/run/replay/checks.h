#pragma once

#include "core/base/model/recording.h"
#include "core/server/workbench.h"

namespace lockscope {

/// Runs a scenario's checks, once its sessions have ended.
std::vector<CheckResult> runChecks(Workbench& bench, const std::vector<Check>& checks);

} // namespace lockscope
