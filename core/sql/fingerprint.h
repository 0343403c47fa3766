#pragma once

#include "core/base/model/text.h"

namespace lockscope::sql {

/// The statement with its literals as `?`, lists of them folded, and case and spacing made uniform.
std::string fingerprint(std::string_view text);

/// Statements with the same hash have the same fingerprint, and this is many times quicker to find.
std::uint64_t hashWithoutValues(std::string_view text);

/// The statement as it is written, but for a `?` in the place of each literal.
std::string withoutValues(std::string_view text);

} // namespace lockscope::sql
