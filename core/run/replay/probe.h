#pragma once

#include "core/run/replay/replayer.h"

#include <set>

/// Finds out what a statement locks, and in which order, by running it in a scratch schema of its own.
namespace lockscope {

struct Probed {
    Locks locks;                    ///< On records, as opposed to gaps: taken, awaited or implicit.
    std::set<std::string> created;  ///< The resources of those that did not exist before.
    bool cut = false;               ///< The server did not list them all.
    std::vector<PausePoint> counts; ///< Where else it can rest, if it needs counting.
};

/// The locks that `step` takes after all of `before` has run.
Probed locksTakenBy(Workbench& bench, const Scenario& before, Step step, bool counts = false);

/// The scenario as far as it gets without waiting out a timeout. Null if it is long or slow, or fails.
std::shared_ptr<const Recording> previewOf(const Scenario& scenario, const Server& server, const std::stop_token& stop);

/// Moves the replay on by one lock. `twin` is where the statement is tried out first.
void stepByOneLock(Replayer& replayer, Workbench& twin);

} // namespace lockscope
