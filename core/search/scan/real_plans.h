#pragma once

#include "core/base/model/coverage.h"
#include "core/copy/schema/dump.h"
#include "core/search/load/job.h"
#include "core/search/scan/workload.h"
#include "core/server/workbench.h"

namespace lockscope::scan {

/// Gives the small copy the query plans of the whole dump. Each table that the dump has more rows of gets a fair sample
/// and the rows that the log names, in the place of its first. A statement whose plan still differs gets an index hint,
/// and where that fails there is a gap. The catalog's tables stand in the bench's schema.
Coverage adoptRealPlans(Workbench& bench, const Dump& dump, Catalog& catalog, Workload& workload, load::Jobs& jobs);

} // namespace lockscope::scan
