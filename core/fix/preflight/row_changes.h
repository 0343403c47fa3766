#pragma once

#include "core/fix/preflight/preflight.h"
#include "core/server/workbench.h"

namespace lockscope::preflight {

/// Runs the statement in `own` on the bench's copy, counts its locks, and tries the templates against them. It then
/// commits, so that the next statement of a migration meets what it would.
void measure(Workbench& copy, Connection& own, const Catalog& catalog, const std::vector<trace::Template>& templates,
             bool drawsRange, Forecast& forecast);

/// Asks the user's server for the plan, and for nothing else.
void estimate(Connection& server, const Catalog& catalog, Forecast& forecast);

/// A safer form, where there is one.
void advise(const Catalog& catalog, Forecast& forecast);

} // namespace lockscope::preflight
