#pragma once

#include "core/fix/advice/fix.h"

namespace lockscope {

/// Every line of both lists, each marked with what has become of it.
std::vector<DiffLine> diffLines(const std::string& session, const Strings& before, const Strings& after);

} // namespace lockscope
