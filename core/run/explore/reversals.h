#pragma once

#include "core/run/explore/order_run.h"

namespace lockscope {

/// Two events of a run conflict, and nothing else put them in their order. To get the other order, one of these
/// sessions has to go in the place of the first.
struct Reversal {
    std::size_t event = 0;
    std::vector<std::size_t> sessions;
};

/// The source sets of dynamic partial-order reduction (Abdulla, Aronis, Jonsson and Sagonas, POPL 2014).
std::vector<Reversal> findReversals(const std::vector<Event>& events, std::size_t sessionCount);

} // namespace lockscope
