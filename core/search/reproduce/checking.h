#pragma once

#include "core/search/reproduce/reproducer.h"

#include "core/base/model/recording.h"

namespace lockscope {

struct CheckedScenario {
    Scenario scenario; ///< Its description starts with the verdict.
    bool isIncident = false;
    std::string verdict;
};

/// Replays the scenario that was made of a capture's moment. If it does not give that deadlock, this searches for
/// an order and rows that do. Failing that, the verdict says what is missing. Best run on the capture's kind of server.
CheckedScenario checkScenario(Workbench& bench, Scenario scenario, const Recording& capture, int position,
                              const ReproduceOptions& options = {});

} // namespace lockscope
