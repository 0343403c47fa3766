#pragma once

#include "core/server/endpoint.h"

namespace lockscope {

/// Makes the endpoint's connections go through the system's `ssh` to `[user@]host[:port]`. Its own host or socket is
/// then as that machine sees it. The tunnel opens when it is needed, again after it broke, and ends with the
/// endpoint's last copy. Throws Error.
void routeThroughSsh(Endpoint& endpoint, const std::string& gateway);

} // namespace lockscope
