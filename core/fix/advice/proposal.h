#pragma once

#include "core/fix/advice/fix.h"

namespace lockscope {

/// A fix, and the ways to apply it. The first way that can be proven is the one to show.
struct Proposal {
    Fix fix;
    std::vector<Scenario> ways;
    bool lastResort = false; ///< Worth testing, or showing, only if nothing else is proven.
    bool narrows = false;    ///< It means to change fewer rows than the statement matches.
};

/// `failing` is a replay of the scenario, in an order that goes wrong. Lightest first.
/// `lockedAlone` has, for each step, the rows that it locks when its session runs alone.
std::vector<Proposal> proposeFixes(const Scenario& scenario, const Recording& failing,
                                   const std::vector<Locks>& lockedAlone, const Diagnosis& diagnosis);

/// Sets the fix's scenario, diff and SQL.
void showChange(Fix& fix, const Scenario& original, const Scenario& changed);

} // namespace lockscope
