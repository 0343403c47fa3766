#pragma once

#include "core/run/explore/splits.h"

namespace lockscope {

/// Runs the pauses of one statement that can differ, and leaves a gap where one that may matter cannot be placed.
void searchSplit(const Plan& plan, OrderTester& tester, const Split& split);

} // namespace lockscope
