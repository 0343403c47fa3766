#pragma once

#include "app/command.h"
#include "app/output.h"
#include "core/search/changes/planner.h"

/// The commands that replay a whole query log.
namespace lockscope::app {

/// `race QUERY-LOG...`
int raceQueryLogs(const Invocation& invocation);
/// `fix --all`
int fixAll(const Invocation& invocation);

Option clientsOption();

} // namespace lockscope::app
