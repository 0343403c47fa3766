#pragma once

#include "core/base/model/text.h"

namespace lockscope::sql {

/// Throws ScenarioError for a statement that would change the server, or reach into one of its other schemas.
void requireContained(const std::string& statement, const Strings& otherSchemas, int line);

} // namespace lockscope::sql
