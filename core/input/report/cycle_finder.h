#pragma once

#include "core/base/model/text.h"

namespace lockscope {

/// MySQL 8 logs bare transactions by default. A deadlock among them ends at the one that waits for its first.
struct CycleFinder {
    using Relation = std::function<bool(std::size_t, std::size_t)>;
    struct Chain {
        std::size_t length = 0; ///< Of the deadlock.
        std::size_t reach = 0;  ///< How far the waits go on.
        bool closed = false;
    };

    std::size_t count = 0;
    Relation waitsFor;
    Relation isSame;

    Chain from(std::size_t first) const;

private:
    /// The lengths at which the chain of waits from `first` closes.
    std::vector<std::size_t> closings(std::size_t first, std::size_t& reach) const;
};

} // namespace lockscope
