#pragma once

#include "core/search/scan/request.h"

namespace lockscope::scan {

/// Marks what the runs of one template show about their values: which ids the server had just generated, which are
/// made up for each run or never change, which repeat another, which come sorted, and which INSERTs meet a duplicate.
void constrainByLog(std::vector<Request>& runs, const Domains& domains);

} // namespace lockscope::scan
