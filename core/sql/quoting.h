#pragma once

#include "core/base/model/text.h"

namespace lockscope::sql {

std::string quoteName(std::string_view name);
/// Quotes the name only if it has to be.
std::string writeName(std::string_view name);
std::string quoteString(std::string_view text);

} // namespace lockscope::sql
