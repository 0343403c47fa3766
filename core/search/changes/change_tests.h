#pragma once

#include "core/search/changes/candidates.h"

namespace lockscope::changes {

using Changes = std::vector<TemplateChange>;

/// The three ways to test changes: the whole log under load, one scenario in every interleaving, and a new scan.
class ChangeTests {
public:
    ChangeTests(const scan::LoggedApplication& logged, const scan::Options& options);

    load::LoadResult underLoad(const Changes& changes, const load::LoadOptions& options);
    /// How far the search reached that found no deadlock with the change. Nothing if it found one, if the change
    /// makes a step fail, or if it leaves the scenario as it is.
    std::optional<Coverage> endsDeadlockOf(const Scenario& scenario, const TemplateChange& change);
    scan::Report rescan(const Changes& changes, std::chrono::seconds budget);
    /// A scenario for a reported deadlock, if one is found soon.
    std::optional<Scenario> scenarioOf(const Deadlock& deadlock);

private:
    load::Jobs jobsWith(const Changes& changes) const;

    const scan::LoggedApplication& m_logged;
    const scan::Options& m_options;
    Workbench m_bench;
};

} // namespace lockscope::changes
