#pragma once

#include <string_view>

namespace lockscope::sql {

/// Whether MySQL or MariaDB reserves the word, so that it needs quotes to be a name.
bool isReserved(std::string_view word);

} // namespace lockscope::sql
