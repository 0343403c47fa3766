#pragma once

#include "core/search/load/load.h"
#include "core/search/scan/logged_application.h"
#include "core/search/scan/search.h"

/// Hands what the replay under load has met to the searches.
namespace lockscope::scan {

/// Replays the start of the log under load for a few seconds. Positions in the result are those of `logged.jobs`.
load::LoadResult replayBriefly(Workbench& bench, const LoggedApplication& logged);

/// Deadlocks under load in which the same statements waited.
struct Sighting {
    std::string id; ///< That of its finding.
    Strings tables;
    std::vector<std::size_t> templates;      ///< One for each member.
    Strings statements;                      ///< The waiting ones.
    std::vector<load::MetDeadlock> examples; ///< Only those that the application could have had as they are.
    std::size_t count = 0;

    bool isAmong(const std::vector<Finding>& findings) const;
    /// The gap that it leaves for as long as it has no scenario.
    Verdicts unexplained() const;
};

/// The most frequent first.
std::vector<Sighting> sightingsIn(const load::LoadResult& result, const load::Jobs& jobs, const Catalog& catalog,
                                  const std::vector<Profile>& profiles);

/// Looks for the rows, the interleaving and the pauses with which the same statements deadlock every time.
Verdicts pinDown(Workbench& bench, const LoggedApplication& logged, const Sighting& sighting);

} // namespace lockscope::scan
