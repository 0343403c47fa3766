#pragma once

#include "core/base/model/recording.h"
#include "core/scenario/scenario.h"
#include "core/server/installed.h"

namespace lockscope {

/// Whether a step that was sent has, so far, done nothing against what it expects.
bool expectationMet(const Step& step, const StepRecord& record, const ServerVersion& server);

/// Why a finished replay fails as a test: unmet expectations, failed checks, and every deadlock, timeout or stuck
/// session that its step did not expect.
Strings failuresOf(const Scenario& scenario, const Recording& replay, const ServerVersion& server);

} // namespace lockscope
