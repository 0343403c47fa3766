#pragma once

#include "core/base/model/recording.h"
#include "core/server/workbench.h"

namespace lockscope {

/// What a scenario's steps did when their sessions did not overlap. Both lists go by a step's place in the scenario.
struct RunInTurn {
    std::vector<StepRecord> steps;
    /// If asked for: the rows that the step was the first of its transaction to lock. They are the clustered records
    /// that the server lists, so those behind triggers, views, joins and foreign keys are among them.
    std::vector<Locks> rowsLocked;
    bool stuck = false;
};

/// Runs these sessions one after another on freshly set-up tables, which keep what they wrote.
RunInTurn runInTurn(Workbench& bench, const Scenario& scenario, const Strings& sessions, std::int64_t timestamp,
                    bool listsRows = false);

} // namespace lockscope
