#pragma once

#include "core/server/workbench.h"

namespace lockscope {

/// For each step, the rows that it is the first of its transaction to lock, when its session runs alone. They are the
/// clustered records that the server lists, so those behind triggers, views, joins and foreign keys are among them.
std::vector<Locks> rowsLockedAlone(Workbench& bench, const Scenario& scenario, std::int64_t timestamp);

} // namespace lockscope
