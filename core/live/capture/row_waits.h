#pragma once

#include "core/live/capture/sessions.h"
#include "core/server/lock_source.h"

namespace lockscope {

/// InnoDB's part of LiveLocks. Sessions go by their ids.
Snapshot readRowWaits(Connection& connection, const Capabilities& capabilities, const SessionList& list,
                      const Strings& followed, const Catalog& catalog);

} // namespace lockscope
