#pragma once

#include "core/search/reproduce/known_facts.h"

namespace lockscope::reproduction {

/// Adds the deadlock's transactions, with their statements made runnable on the evidence's tables.
void addMembers(KnownFacts& evidence, const Deadlock& deadlock, const Strings& schemas);

} // namespace lockscope::reproduction
