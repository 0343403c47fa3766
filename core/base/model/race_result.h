#pragma once

#include "core/base/model/coverage.h"

#include <map>

namespace lockscope {

/// What came of running a scenario's sessions freely, round after round.
struct RaceResult {
    int rounds = 0;
    int deadlocks = 0;         ///< Rounds with a deadlock.
    int timeouts = 0;          ///< Rounds in which a wait ran out, or would never have ended.
    int failedChecks = 0;      ///< Rounds with a failed check.
    std::map<int, int> errors; ///< Failed statements, by the server's code.
    double perSecond = 0;      ///< Rounds a second, without the time to set up the tables.
    Coverage coverage;
};

} // namespace lockscope
