#pragma once

#include "core/search/scan/search.h"

namespace lockscope::scan {

/// Logged runs of which each locks a row and then the next one's, in a circle of three or more. Table by table such a
/// ring need not show, since all of its rows may be in one. Runs that are in `ofPairs` with each other are left out.
std::vector<Suspects> ringsOfKeys(const std::vector<Profile>& profiles, const Domains& domains,
                                  const std::vector<Finding>& ofPairs);

} // namespace lockscope::scan
