#pragma once

#include "core/run/replay/player.h"

namespace lockscope {

/// The row lock whose request closed a cycle, for a deadlock of which the server has no report: it keeps only its
/// latest, and that may be another application's. It is deduced from the locks that the other sessions had `before`,
/// from the statement, and from what that has `after` the deadlock.
std::optional<Lock> deduceClosingRequest(const Player& closer, const Locks& before, const Locks& after,
                                         const Catalog& catalog);

} // namespace lockscope
