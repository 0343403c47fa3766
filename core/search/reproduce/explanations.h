#pragma once

#include "core/search/reproduce/reproducer.h"
#include "core/search/reproduce/trial.h"

namespace lockscope::reproduction {

/// Plans that give the reported deadlock just as well as `found`, with other kinds of statement in the place of its
/// guesses. The likeliest comes first.
std::vector<Plan> otherPlans(Trials& trials, const KnownFacts& evidence, const TriedPlan& found);

} // namespace lockscope::reproduction
