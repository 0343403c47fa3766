#pragma once

#include "core/server/workbench.h"

namespace lockscope::test {

/// Plays random interleavings of an `ormScenario`, and gives one whose final data no one-after-another run has. It
/// shares no code with the search's comparison: the server joins the generated ids away.
std::optional<Scenario> interleavingWithWrongData(Workbench& bench, const Scenario& scenario, int tries);

} // namespace lockscope::test
