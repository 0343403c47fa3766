#pragma once

#include "core/base/model/deadlock.h"
#include "core/live/capture/history.h"

namespace lockscope {

/// Finds each member's transaction in the history, which has to be fresh. It sets the members' earlier statements,
/// mends the victim, and adds caveats. Gives what was seen of each session, which points into the history.
std::map<std::string, TransactionStatements> addEarlierStatements(Deadlock& deadlock, History& history);

} // namespace lockscope
