#pragma once

#include "core/scenario/scenario.h"

namespace lockscope::test {

/// Two or three requests to a small shop, in the SQL that ORMs send. The same seed gives the same scenario.
Scenario ormScenario(unsigned seed);

} // namespace lockscope::test
