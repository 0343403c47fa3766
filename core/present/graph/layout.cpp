#include "core/present/graph/layout.h"

#include "core/present/graph/graphviz.h"

namespace lockscope {
namespace {

constexpr double pointsPerInch = 72;
constexpr std::size_t mostCachedLayouts = 2000;

/// The graph with no text in it, so that frames of one shape share a layout.
std::string shapeOf(const LockGraph& graph, const BoxHeights& heights)
{
    std::string dot = "digraph{rankdir=LR;splines=none;nodesep=0.12;node[shape=box,fixedsize=true,label=\"\"];\n";
    const auto box = [&](char kind, std::size_t number, double height) {
        dot += fmt::format("{}{}[height={:.3f}];", kind, number, height / pointsPerInch);
    };
    for (std::size_t i = 0; i < graph.sessions.size(); ++i)
        box('s', i, heights.session);
    for (std::size_t cluster = 0; cluster < graph.clusters.size(); ++cluster) {
        dot += fmt::format("subgraph cluster{}{{margin={:.0f};", cluster, heights.clusterMargin);
        for (std::size_t i = 0; i < graph.resources.size(); ++i)
            if (graph.resources[i].cluster == cluster)
                box('r', i, heights.resource);
        dot += "}\n";
    }
    std::vector<bool> reachedFromLeft(graph.resources.size());
    std::vector<bool> hasArrow(graph.sessions.size());
    for (std::size_t i = 0; i < graph.arrows.size(); ++i) {
        const auto& arrow = graph.arrows[i];
        box('l', i, heights.label);
        hasArrow[arrow.session] = true;
        if (standsLeft(arrow.session)) {
            dot += fmt::format("s{0}->l{1};l{1}->r{2}[weight=4];", arrow.session, i, arrow.resource);
            reachedFromLeft[arrow.resource] = true;
        } else {
            dot += fmt::format("r{2}->l{1}[weight=4];l{1}->s{0};", arrow.session, i, arrow.resource);
        }
    }
    // Edges that nobody draws keep every box in its column.
    for (std::size_t i = 0; i < graph.resources.size(); ++i)
        if (!reachedFromLeft[i])
            dot += fmt::format("p{0}[height=0.02];p{0}->r{0}[minlen=2];", i);
    for (std::size_t i = 0; i < graph.sessions.size(); ++i) {
        if (hasArrow[i] || (graph.resources.empty() && standsLeft(i)))
            continue;
        dot += graph.resources.empty() ? fmt::format("s{}->s{};", i - 1, i)
               : standsLeft(i)         ? fmt::format("s{}->r0[minlen=2];", i)
                                       : fmt::format("r0->s{}[minlen=2];", i);
    }
    return dot + "}";
}

GraphLayout runGraphviz(const std::string& shape, const LockGraph& graph, const std::stop_token& stop)
{
    const auto nodes = placeNodes(shape, stop);
    const auto column = [&](char kind, std::size_t count) {
        std::vector<double> centres;
        for (std::size_t i = 0; i < count; ++i)
            centres.push_back(nodes.at(fmt::format("{}{}", kind, i)).y);
        return centres;
    };
    GraphLayout layout{column('s', graph.sessions.size()), column('l', graph.arrows.size()),
                       column('r', graph.resources.size())};
    // Which way up the columns come out depends on the clusters. The first resource belongs above the last.
    if (!layout.resources.empty() && layout.resources.front() > layout.resources.back())
        for (auto* centres : {&layout.sessions, &layout.labels, &layout.resources})
            std::ranges::transform(*centres, centres->begin(), std::negate());
    return layout;
}

} // namespace

GraphLayout layOut(const LockGraph& graph, const BoxHeights& heights, const std::stop_token& stop)
{
    if (graph.sessions.empty())
        return {};
    thread_local std::map<std::string, GraphLayout> cache;
    const auto shape = shapeOf(graph, heights);
    if (const auto known = cache.find(shape); known != cache.end())
        return known->second;
    if (cache.size() == mostCachedLayouts)
        cache.clear();
    auto layout = runGraphviz(shape, graph, stop);
    return cache[shape] = std::move(layout);
}

} // namespace lockscope
