#pragma once

#include "core/base/model/deadlock.h"
#include "core/base/model/frame.h"

namespace lockscope {

/// Who waits for whom, by the conflict rules. A request that nothing listed explains gets a wait with no blocker.
std::vector<Wait> deriveWaits(const Locks& locks);

/// The sessions of one cycle, each waiting for the next; empty when there is none.
Strings findCycle(const std::vector<Wait>& waits);

bool onCycle(const Wait& wait, const Strings& cycle);

/// The moment of a deadlock, from its transactions alone.
Frame frameOfDeadlock(const Deadlock& deadlock);

} // namespace lockscope
