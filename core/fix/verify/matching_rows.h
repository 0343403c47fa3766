#pragma once

#include "core/scenario/scenario.h"

namespace lockscope {

/// INSERTs of further rows that the statements match, for those of the original that the change rewrites or drops.
/// A rewrite that is right only because few rows match gives itself away on them.
Strings matchingRows(const Scenario& original, const Scenario& changed, const Catalog& catalog);

} // namespace lockscope
