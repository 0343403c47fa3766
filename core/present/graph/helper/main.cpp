// lockscope-layout: reads one graph a line, in Graphviz's language, and answers with one line of `NAME X Y` for its
// nodes, or with an empty line if Graphviz fails. It is a program of its own because Graphviz's licence does not go
// with that of Qt Charts and QScintilla, so it must never link those.

#include <gvc.h>

#include <iostream>
#include <memory>
#include <string>

int main()
{
    GVC_t* const context = gvContext();
    agseterr(AGMAX);
    for (std::string line; std::getline(std::cin, line); std::cout << std::endl) {
        agreseterrors();
        const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(agmemread(line.c_str()), agclose);
        // Graphviz can report an error and still return 0.
        if (!graph || gvLayout(context, graph.get(), "dot") != 0 || agerrors() > AGWARN)
            continue;
        for (auto* node = agfstnode(graph.get()); node; node = agnxtnode(graph.get(), node)) {
            const auto& centre = reinterpret_cast<const Agnodeinfo_t*>(node->base.data)->coord;
            std::cout << agnameof(node) << ' ' << centre.x << ' ' << centre.y << ' ';
        }
        gvFreeLayout(context, graph.get());
    }
}
