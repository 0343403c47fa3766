#pragma once

#include "core/base/model/recording.h"
#include "core/server/endpoint.h"

namespace lockscope {

/// Gives the tables the rows that the server has around the locked keys, those that the statements name, and their
/// parents. It only reads. Throws Error.
void readIncidentRows(Catalog& tables, const Locks& locks, const Strings& statements, const Endpoint& source,
                      const std::stop_token& stop);

} // namespace lockscope
