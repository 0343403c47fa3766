#pragma once

#include "core/scenario/scenario.h"

namespace lockscope::bench {

/// Two or three transactions of two to four random statements each, interleaved at random, on random rows.
Scenario randomScenario(unsigned seed);

} // namespace lockscope::bench
