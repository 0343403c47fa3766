#pragma once

#include "core/reproduce/evidence.h"

namespace lockscope::reproduction {

/// Adds the deadlock's transactions, with their statements made runnable on the evidence's tables.
void addMembers(Evidence& evidence, const Deadlock& deadlock, const Strings& schemas);

} // namespace lockscope::reproduction
