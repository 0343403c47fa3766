#pragma once

#include "core/advice/fix.h"
#include "core/server/workbench.h"

namespace lockscope {

struct FixReport {
    Diagnosis diagnosis;
    std::vector<Fix> fixes; ///< Ranked: proven, pending, refuted, untested.

    std::optional<RaceResult> race; ///< Of the original.

    bool provedAny() const { return has(mapped(fixes, &Fix::verdict), Verdict::Proven); }
};

struct ProveOptions {
    std::chrono::seconds budgetPerFix{40};
    /// Called on the proving thread: first with every fix pending, then after each verdict.
    std::function<void(const FixReport&)> progress;
    bool races = false; ///< Also races the original and each proven fix. One that goes wrong there is refuted.
};

/// Replays the scenario, names the cause, proposes changes, and explores each of them.
FixReport proveFixes(Workbench& bench, const Scenario& scenario, const ProveOptions& options = {});

} // namespace lockscope
