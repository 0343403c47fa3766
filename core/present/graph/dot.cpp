#include "core/present/graph/dot.h"

namespace lockscope {
namespace {

/// Graphviz rewrites backslashes and entities, even between quotes.
std::string dotString(std::string_view text)
{
    return '"' + replaceAll(replaceAll(replaceAll(squeeze(text), "&", "&amp;"), "\\", "\\\\"), "\"", "\\\"") + '"';
}

} // namespace

std::string writeDot(const LockGraph& graph)
{
    std::string dot = "digraph locks {\n  rankdir=LR;\n  newrank=true;\n  node [shape=box];\n";
    for (std::size_t i = 0; i < graph.sessions.size(); ++i) {
        const auto& session = graph.sessions[i];
        dot += fmt::format("  s{} [shape=ellipse, label={}];\n", i, dotString(session.name + ": " + session.status));
    }
    for (std::size_t cluster = 0; cluster < graph.clusters.size(); ++cluster) {
        dot += fmt::format("  subgraph cluster_{} {{\n    label={};\n", cluster, dotString(graph.clusters[cluster]));
        for (std::size_t i = 0; i < graph.resources.size(); ++i)
            if (graph.resources[i].cluster == cluster)
                dot += fmt::format("    r{} [label={}];\n", i, dotString(graph.resources[i].label));
        dot += "  }\n";
    }
    for (const auto& arrow : graph.arrows)
        dot += fmt::format("  s{} -> r{} [label={}{}{}];\n", arrow.session, arrow.resource,
                           dotString(arrow.number > 0 ? fmt::format("{}. {}", arrow.number, arrow.label) : arrow.label),
                           arrow.waits ? ", style=dashed" : "", arrow.onCycle ? ", color=red, penwidth=2" : "");
    return dot + "}\n";
}

} // namespace lockscope
