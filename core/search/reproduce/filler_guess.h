#pragma once

#include "core/search/reproduce/data_guess.h"

namespace lockscope::reproduction {

/// Statements that add rows to those of `data`, so that the optimizer may choose the plans that the report shows.
Strings guessFiller(const KnownFacts& evidence, const DataGuess& data, Chance& chance);

} // namespace lockscope::reproduction
