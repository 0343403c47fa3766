#pragma once

#include "core/search/scan/profile.h"
#include "core/search/scan/report.h"
#include "core/search/scan/workload.h"

namespace lockscope::scan {

/// Whether a template can take part in a deadlock of the application's own. A change of the schema is none.
bool takesLocks(const trace::Template& shape, const Catalog& written);

/// A profile for each of those, in the order of `report.templates`. It notes in the report which cannot be tried.
/// Throws Error when the dump has none of their tables.
std::vector<Profile> survey(const Workload& workload, Application& application, const Catalog& written, Report& report);

/// The reason for leaving the transactions that call it undecided.
std::string lackOfRoutine(const std::string& name);

} // namespace lockscope::scan
