#pragma once

#include "core/base/model/recording.h"
#include "core/scenario/scenario.h"
#include "core/server/endpoint.h"

namespace lockscope {

/// The last deadlock or timeout of a capture, or else its last wait; -1 when it has none.
int lastIncident(const Recording& capture);

/// The deadlock, timeout or wait at this moment of a capture as a scenario. Its description says what is made up or
/// missing. Only with `rowsFrom` is a server asked, and only for rows. Throws Error.
Scenario scenarioOfIncident(const Recording& capture, int position, const Endpoint* rowsFrom = nullptr,
                            const std::stop_token& stop = {});

} // namespace lockscope
