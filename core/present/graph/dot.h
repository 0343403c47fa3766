#pragma once

#include "core/present/graph/lock_graph.h"

namespace lockscope {

/// The graph in Graphviz's language.
std::string writeDot(const LockGraph& graph);

} // namespace lockscope
