#pragma once

#include "core/model/race_result.h"
#include "core/scenario/scenario.h"
#include "core/server/workbench.h"

namespace lockscope {

struct RaceOptions {
    int rounds = 200;
    std::optional<std::chrono::milliseconds> duration; ///< Takes the place of `rounds`.
    std::function<void(const RaceResult&)> progress;   ///< After each round, on the racing thread.
};

/// Runs the sessions freely and at once, with no pause, each round on freshly set-up tables.
RaceResult race(Workbench& bench, const Scenario& scenario, const RaceOptions& options = {});

} // namespace lockscope
