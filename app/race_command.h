#pragma once

#include "app/output.h"
#include "core/base/model/race_result.h"

namespace lockscope::app {

Json raceJson(const RaceResult& result);
std::string describeRace(const RaceResult& result);

} // namespace lockscope::app
