#include "core/present/graph/graphviz.h"

#include "core/base/model/error.h"
#include "core/base/platform/helper_process.h"

#include <memory>
#include <sstream>

namespace lockscope {

std::map<std::string, NodeCentre> placeNodes(const std::string& dot, const std::stop_token& stop)
{
    // Starting the helper takes longer than a layout, and each layout leaks about 33 KB in it.
    constexpr int layoutsPerHelper = 500;
    thread_local std::unique_ptr<platform::HelperProcess> idle;
    thread_local int layouts = 0;
    auto helper = std::move(idle);
    if (!helper || helper->ended() || ++layouts % layoutsPerHelper == 0)
        helper = std::make_unique<platform::HelperProcess>("lockscope-layout");
    std::istringstream answer(helper->ask(replaceAll(dot, "\n", " "), stop));
    std::map<std::string, NodeCentre> centres;
    std::string name;
    for (NodeCentre centre; answer >> name >> centre.x >> centre.y;)
        centres[name] = {centre.x, -centre.y};
    if (centres.empty())
        throw Error(say("Graphviz could not lay out the lock graph. Is its `dot` layout plugin installed?"));
    idle = std::move(helper);
    return centres;
}

} // namespace lockscope
