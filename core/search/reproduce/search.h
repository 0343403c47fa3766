#pragma once

#include "core/search/reproduce/trial.h"

namespace lockscope::reproduction {

/// Tries the statements that were seen, if any, and then guesses: it tries one guess at the data after another until a
/// plan gives the reported deadlock. Gives the nearest one when time runs out.
///
/// Each wait of the cycle is first solved alone: which earlier statement of the holder makes the waiter stop at the
/// reported lock? Only the few that do are then combined, so the cost is a sum over the members and not a product.
TriedPlan searchPlans(Trials& trials, const KnownFacts& evidence, bool onlySeen);

} // namespace lockscope::reproduction
