#pragma once

#include "core/search/scan/search.h"

namespace lockscope::scan {

inline constexpr std::size_t mostPairs = 50'000;
inline constexpr std::size_t mostRings = 2'000;

/// The pairs that could form a cycle, a template with itself included, the most frequent first. Past the limit, one
/// more.
std::vector<Suspects> suspectPairs(const std::vector<Profile>& profiles, const Catalog& catalog,
                                   const std::stop_token& stop);

/// The groups of three that could, but for rings in which two deadlock by themselves. Past the limit, one more.
std::vector<Suspects> suspectGroups(const std::vector<Profile>& profiles, const Catalog& catalog,
                                    const std::vector<Finding>& ofPairs);

} // namespace lockscope::scan
