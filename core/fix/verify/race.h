#pragma once

#include "core/fix/advice/fix.h"
#include "core/server/workbench.h"

namespace lockscope {

struct RaceOptions {
    int rounds = 200;
    std::optional<std::chrono::milliseconds> duration; ///< Takes the place of `rounds`.
    std::function<void(const RaceResult&)> progress;   ///< After each round, on the racing thread.
};

/// Runs the sessions freely and at once, with no pause, each round on freshly set-up tables.
RaceResult race(Workbench& bench, const Scenario& scenario, const RaceOptions& options = {});

/// How many deadlocks, timeouts, failed checks and snapshot conflicts it had.
int mishapsOf(const RaceResult& result);

/// Keeps the figures with the fix. One round that goes wrong refutes a proof.
void noteRace(Fix& fix, const RaceResult& result);

} // namespace lockscope
