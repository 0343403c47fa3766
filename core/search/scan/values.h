#pragma once

#include "core/sql/binding.h"

namespace lockscope::scan {

using sql::Literal;
using Use = sql::ValueUse;

/// A literal without its quotes, so that `'5'` and `5` are one value.
std::string valueOf(std::string_view literal);
/// Numbers by size, and text by its letters.
bool sortsBefore(const std::string& a, const std::string& b);

} // namespace lockscope::scan
