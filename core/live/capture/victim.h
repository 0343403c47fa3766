#pragma once

#include "core/base/model/deadlock.h"
#include "core/live/capture/statement_log.h"

namespace lockscope {

/// The member, from 1, whose statement failed as a deadlock's victim while those of all the others ran; 0 when the logs
/// cannot tell. `logs` has the server's history of each member, in the members' order.
int victimInHistory(const Deadlock& deadlock, const std::vector<StatementLog*>& logs);

} // namespace lockscope
