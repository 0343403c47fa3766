#pragma once

#include "core/search/scan/schedule_runner.h"

/// What the data shows about the keys in the runs of one template.
namespace lockscope::scan {

/// Links a row to a key of the same request that it could refer to, unless the dump or the log shows that it does not.
void constrainLinks(std::vector<Request>& runs, RowSupplier& rows, const Application& application);

/// Fixes keys that look unsorted, but whose rows come in the order of another column in every run.
void constrainHiddenOrders(std::vector<Request>& runs, RowSupplier& rows, const Application& application);

/// Finds the keys that come out of an earlier statement's result. `solos` are those of the first runs.
void constrainSources(std::vector<Request>& runs, const std::vector<SoloRun>& solos, const Application& application);

} // namespace lockscope::scan
