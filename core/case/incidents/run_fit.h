#pragma once

#include "core/case/incidents/run_matcher.h"

namespace lockscope {

/// Every time zone is a whole number of these from UTC.
inline constexpr trace::Microseconds zoneStep = 15 * 60 * trace::oneSecond;
/// That are kept for one reported transaction.
inline constexpr std::size_t mostCandidates = 24;
/// How far from a deadlock another run may be that stands in for its victim.
inline constexpr int standInSeconds = 120;

/// The ways in which a transaction of the right connection, in a general or slow log, can be the reported one.
std::vector<MatchedRun> fitsOfStatements(const trace::Transaction& run, const RunMatcher::Sought& sought,
                                         const Catalog& catalog);

/// Whether a transaction of a binary log is the reported one, or another run of the same work on the same rows.
std::optional<MatchedRun> fitOfChanges(const trace::Transaction& run, const RunMatcher::Sought& sought,
                                       const Catalog& catalog);

} // namespace lockscope
