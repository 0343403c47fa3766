#pragma once

#include "core/fix/advice/proposal.h"
#include "core/run/explore/find_or_create.h"
#include "core/run/explore/serial_runs.h"

namespace lockscope {

/// Steps by their session and their line in the original, which a rewrite keeps.
using StepNames = std::set<std::pair<std::string, int>>;

/// What a change is measured against.
struct OriginalBehaviour {
    SerialRuns& original;
    std::vector<FindOrCreate> findOrCreates;
    StepNames waits; ///< Set when waiting is all that went wrong.
    std::chrono::seconds budget;
    Coverage premises; ///< What every verdict takes for granted.
};

/// Gives the fix its verdict, with the reason, and adds to its duties.
void putToTrial(Fix& fix, bool narrows, Workbench& bench, const OriginalBehaviour& behaviour);

} // namespace lockscope
