#pragma once

#include "core/server/workbench.h"

namespace lockscope {

struct Outcome {
    bool deadlock = false;
    bool timeout = false;
    bool stuck = false;
    bool conflict = false; ///< A statement failed, since a row or a table had changed after its transaction's snapshot.
    bool anomaly = false;  ///< Final data that no one-after-another run of the sessions gives.
    Strings failedChecks;
    int orders = 0;    ///< How many of the orders that ran ended this way.
    Scenario scenario; ///< Replays to this outcome.

    bool clean() const { return !deadlock && !timeout && !stuck && !conflict && !anomaly && failedChecks.empty(); }
    /// A few words, such as "deadlock, check 'one row' fails".
    std::string summary() const;
};

struct Exploration {
    int orders = 0;
    int sideRuns = 0; ///< Further set-ups of the tables, to find pauses and the correct final data.
    Coverage coverage;
    std::vector<Outcome> outcomes;

    Strings failingSteps() const { return coverage.reasons(Gap::Kind::FailingStep); }

    /// Of `orders`: those that were given up half way, since they could show nothing new, and so have no outcome.
    int unfinished() const
    {
        int rest = orders;
        for (const auto& outcome : outcomes)
            rest -= outcome.orders;
        return rest;
    }
    bool wentWrong() const { return !std::ranges::all_of(outcomes, &Outcome::clean); }
};

struct ExploreOptions {
    bool prune = true;
    int mostOrders = 20000;
    std::chrono::seconds budget{120};
    std::function<void(const Exploration&)> progress; ///< After each order, on the searching thread.
    bool waitsMatter = false; ///< Also runs the orders that differ only in whether a session has to wait.
};

/// Runs the scenario's sessions in every order that can differ, each from freshly set-up tables.
Exploration explore(Workbench& bench, const Scenario& scenario, const ExploreOptions& options = {});

} // namespace lockscope
