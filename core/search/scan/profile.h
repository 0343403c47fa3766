#pragma once

#include "core/search/scan/application.h"
#include "core/search/scan/reach.h"
#include "core/server/workbench.h"

namespace lockscope::scan {

/// A template that takes locks, with what is known about it.
struct Profile {
    const trace::Template* shape = nullptr;
    std::vector<Request> runs; ///< The shortest first.
    TemplateReach reach;
    std::string problem; ///< Why it cannot be tried.
    std::string leftOut; ///< Why some runs, unlike those that are tried, cannot be.

    /// One of each statement, as sent.
    Strings statements(bool plainReads) const;
};

inline constexpr std::size_t longestRun = 1000;

/// From the log and the definitions alone.
Profile makeProfile(const trace::Template& shape, const Application& application);

/// Runs some of its runs alone, to learn which rows they lock and how their keys depend on the data.
void learn(Profile& profile, Workbench& bench, const Application& application);

} // namespace lockscope::scan
