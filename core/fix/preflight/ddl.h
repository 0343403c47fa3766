#pragma once

#include "core/fix/preflight/preflight.h"
#include "core/server/connection.h"

namespace lockscope::preflight {

/// Learns what the DDL blocks by running it on a copy without rows, with the mildest algorithm and lock that the server
/// takes. The copy keeps the change.
void tryDefinition(Connection& emptyCopy, Forecast& forecast);

} // namespace lockscope::preflight
