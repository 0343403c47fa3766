#pragma once

#include "core/search/load/load.h"
#include "core/search/scan/application.h"
#include "core/search/scan/report.h"

namespace lockscope::scan {

/// What goes wrong without a deadlock when two requests overlap: a row that both look for and then insert, where no
/// unique key stops the second, and MariaDB's error 1020. Each has been replayed on the server.
std::vector<Finding> findRaces(Workbench& bench, const Application& application, const load::Jobs& jobs,
                               const std::vector<load::Place>& snapshotConflicts);

} // namespace lockscope::scan
