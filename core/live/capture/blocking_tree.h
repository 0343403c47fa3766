#pragma once

#include "core/base/model/frame.h"

namespace lockscope {

struct BlockingNode {
    /// Empty for a blocker that the server does not name, and for a fold.
    std::string session;
    const Wait* wait = nullptr; ///< For its parent; null at the top.
    bool folded = false;        ///< Its children all wait for the same thing with the same kind of statement.
    std::size_t blocked = 0;    ///< The sessions below it.
    std::vector<BlockingNode> children;
};

/// Root blockers, with the most harmful first. A session with several blockers is under each, and its own waiters are
/// under the first of those. The nodes point into the frame.
std::vector<BlockingNode> buildBlockingTree(const Frame& frame);

} // namespace lockscope
