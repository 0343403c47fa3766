#pragma once

#include <string_view>

namespace lockscope {

/// What a search in text gives when it finds nothing.
inline constexpr auto nowhere = std::string_view::npos;

} // namespace lockscope
