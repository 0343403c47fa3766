#pragma once

#include "core/run/replay/session_driver.h"

namespace lockscope {

struct RebuiltDeadlock {
    Deadlock deadlock;
    Frame frame;
};

/// No snapshot ever holds a cycle, since the victim's locks are gone by then. This rebuilds the moment from the
/// frames on both sides of it, and from the server's report if there is one that fits.
/// New locks get an `order` from `nextOrder` on.
RebuiltDeadlock rebuildDeadlock(const Player& victim, const SessionDriver& driver, std::optional<Deadlock> report,
                                const Frame& before, const Frame& after, const Catalog& catalog, int& nextOrder);

} // namespace lockscope
