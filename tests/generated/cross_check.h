#pragma once

#include "core/fix/verify/prover.h"

namespace lockscope::test {

/// The verdicts up to the first proof, or all of them if there is none.
FixReport untilFirstProof(Workbench& bench, const Scenario& scenario);

/// What the search and the prover said of a scenario, held against the unpruned search and against races.
struct CrossCheck {
    Strings gaps; ///< Empty if the search was complete.
    bool clean = false;
    bool deadlocks = false;
    bool fixed = false; ///< It went wrong, and some fix was proven.
    Strings contradictions;
    int orders = 0;
};

/// `effort` is the number of unpruned orders, and of the rounds of each race.
CrossCheck crossCheck(Workbench& bench, const Scenario& scenario, int effort);

} // namespace lockscope::test
