#pragma once

#include <map>
#include <stop_token>
#include <string>

namespace lockscope {

/// In points, with y growing downwards.
struct NodeCentre {
    double x = 0;
    double y = 0;
};

/// Where Graphviz's `dot` puts each node of a graph whose names need no quotes. It runs in a helper process, one for
/// each calling thread, so its crashes and leaks stay there. Throws Error, or Cancelled at once when asked to stop.
std::map<std::string, NodeCentre> placeNodes(const std::string& dot, const std::stop_token& stop = {});

} // namespace lockscope
