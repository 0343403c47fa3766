#pragma once

#include "core/base/model/recording.h"
#include "core/run/explore/explorer.h"
#include "core/run/explore/serial_runs.h"

namespace lockscope {

/// Sees each order that ran to its end; the replay's steps are those of `played`. Gives false to end the search.
using OrderJudge = std::function<bool(const Outcome& outcome, const Scenario& played, const Recording& replay)>;

/// `explore`, with final data measured against `correct`, which may come from another scenario.
Exploration searchOrders(Workbench& bench, const Scenario& scenario, const ExploreOptions& options, SerialRuns& correct,
                         const OrderJudge& judge);

} // namespace lockscope
