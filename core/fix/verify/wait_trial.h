#pragma once

#include "core/fix/advice/wait_kinds.h"
#include "core/server/workbench.h"

namespace lockscope {

class Dump;

/// Advice for a kind of wait, tested by the waiting that it saves. That takes what a small copy lacks: a crowd of
/// clients, a table of production's size, or time. `captured` is the scenario of the kind's moment.
std::vector<Fix> timeWaitFixes(Workbench& bench, const WaitKind& kind, const Scenario& captured, const Dump* dump);

} // namespace lockscope
