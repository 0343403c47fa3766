#pragma once

#include "core/sql/binding.h"

namespace lockscope::scan {

using sql::Literal;
using Use = sql::ValueUse;

/// Numbers by size, and text by its letters.
bool sortsBefore(const std::string& a, const std::string& b);

} // namespace lockscope::scan
