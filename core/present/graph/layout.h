#pragma once

#include "core/present/graph/lock_graph.h"

#include <stop_token>

namespace lockscope {

/// The heights of a graph's boxes, in points. Whoever paints the text measures it, so Graphviz never sees any.
struct BoxHeights {
    double session = 56;
    double label = 22;
    double resource = 30;
    double clusterMargin = 20; ///< Kept free above and below each cluster.
};

/// Resources stand in the middle column, with sessions to both sides and each arrow's label in between.
/// The numbers are the vertical centres of the boxes, growing downwards.
struct GraphLayout {
    std::vector<double> sessions;
    std::vector<double> labels;
    std::vector<double> resources;
};

constexpr bool standsLeft(std::size_t session)
{
    return session % 2 == 0;
}

/// May be called from any thread. Throws Error when Graphviz cannot lay out, and Cancelled.
GraphLayout layOut(const LockGraph& graph, const BoxHeights& heights = {}, const std::stop_token& stop = {});

} // namespace lockscope
