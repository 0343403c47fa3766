#pragma once

#include "core/base/model/recording.h"
#include "core/scenario/scenario.h"

namespace lockscope::attach {

/// A deadlock's victim never sends its COMMIT. Without one, no fix could be tested: the transaction would stay open.
/// `steps` are the scenario's, as they ran.
Scenario withVictimsCommitting(Scenario scenario, const std::vector<StepRecord>& steps);

} // namespace lockscope::attach
