#pragma once

#include "core/run/explore/serial_runs.h"

namespace lockscope {

struct WorkComparison {
    std::string difference;           ///< Empty when the change does the same work.
    bool onlyWithMore = false;        ///< The difference shows only once further matching rows are added.
    Strings duties;                   ///< Where a write now reports another count or error.
    std::optional<Scenario> withMore; ///< The changed scenario with those further rows, if it needs any.
};

/// Runs the original and the changed scenario with their sessions one after another, and compares them step by step:
/// first on the scenario's data, and then with further rows that match. A step keeps its `line` through a change.
WorkComparison compareWork(Workbench& bench, SerialRuns& original, const Scenario& changed);

/// What a changed locking read must not do in any order: give a number of rows that it never gives in the original.
std::optional<std::string> unusualRead(const Step& step, const StepRecord& result, SerialRuns& original);

} // namespace lockscope
