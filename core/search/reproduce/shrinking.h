#pragma once

#include "core/search/reproduce/trial.h"

namespace lockscope::reproduction {

/// Without the guesses that the deadlock, and its likeness to the report, can do without. Throws OutOfTime.
TriedPlan shrunk(Trials& trials, const KnownFacts& evidence, const TriedPlan& found);

/// Also without what was seen or dumped and is not needed. Nothing when that leaves out nothing, or time runs out.
std::optional<Plan> cutDown(Trials& trials, const KnownFacts& evidence, const TriedPlan& found);

} // namespace lockscope::reproduction
