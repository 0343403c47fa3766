#pragma once

#include "core/fix/advice/fix.h"
#include "core/server/workbench.h"

namespace lockscope {

class Dump;

struct FixReport {
    Diagnosis diagnosis;
    std::vector<Fix> fixes; ///< Ranked by their verdicts.

    std::optional<RaceResult> race; ///< Of the original.

    bool provedAny() const { return std::ranges::any_of(fixes, passed, &Fix::verdict); }
    /// Those that passed, then the pending, the refuted and the untested ones, each in the order that they had. Of
    /// those that passed, one that widens locking, or fails under another explanation, comes later.
    void rank();
};

struct ProveOptions {
    std::chrono::seconds budgetPerFix{40};
    /// Called on the proving thread: first with every fix pending, then after each verdict.
    std::function<void(const FixReport&)> progress;
    bool races = false;          ///< Also races the original and each proven fix. One that goes wrong there is refuted.
    Coverage given;              ///< What the scenario itself takes for granted, besides its guessed steps.
    std::optional<Scenario> own; ///< The user's own fix, which is then the only one that is tested.
    const Dump* dump = nullptr;  ///< Row locks are counted on all of its rows.
    Strings only;                ///< If it names any, only these fixes are tested, and no row locks are counted.
};

/// Replays the scenario, names the cause, proposes changes, and explores each of them.
FixReport proveFixes(Workbench& bench, const Scenario& scenario, const ProveOptions& options = {});

} // namespace lockscope
