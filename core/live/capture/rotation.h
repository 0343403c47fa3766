#pragma once

#include "core/base/model/text.h"

#include <chrono>

namespace lockscope {

/// When a capture closes its file and begins a new one. Whatever is 0 is no limit.
struct Rotation {
    std::uint64_t size = 0;
    std::chrono::seconds age{0};
    std::size_t keep = 0; ///< Closed files.

    bool wanted() const { return size > 0 || age.count() > 0; }
    bool due(const std::string& path, std::chrono::steady_clock::duration openFor) const;

    /// Renames `shop.lockscope` to such as `shop.20240229T235959.123Z.lockscope`, deletes the oldest files that are
    /// named so beyond `keep`, and gives the new name. Throws Error.
    std::string setAside(const std::string& path) const;
};

} // namespace lockscope
