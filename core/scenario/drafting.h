#pragma once

#include "core/scenario/scenario.h"

namespace lockscope {

/// A scenario in which the transactions, as sessions A, B and so on, take turns statement by statement.
Scenario interleave(std::string_view setup, const Strings& transactions);

/// The scenario with step `from` in the place of step `to`.
Scenario withStepMoved(Scenario scenario, int from, int to);

} // namespace lockscope
