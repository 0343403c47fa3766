#pragma once

#include "core/base/model/recording.h"

namespace lockscope::store {

/// A frame as it is stored: its bulk is in parts, which frames share.
struct StoredFrame {
    Frame rest; ///< Without locks, strips and data.
    std::vector<std::int64_t> locks;
    std::vector<std::int64_t> strips;
    std::vector<std::int64_t> data;
};

/// As JSON. Of a Recording, only what has no table of its own.
template <typename Item>
std::string encode(const Item& item);

/// Throws Damage.
template <typename Item>
Item decode(std::string_view text);

} // namespace lockscope::store
