#include "core/search/scan/origin.h"

#include "core/input/trace/trace.h"

namespace lockscope::scan {

std::string Origin::text() const
{
    const auto place = line > 0 ? fmt::format("{}:{}", file, line) : file;
    return name.empty() || place.empty() ? name + place : fmt::format("{} ({})", name, place);
}

Origin originOf(std::string_view statement)
{
    auto tags = trace::queryTags(statement);
    const auto firstOf = [&](std::initializer_list<const char*> names) {
        const auto* name = findIf(names, [&](const char* each) { return !tags[each].empty(); });
        return name ? tags[*name] : "";
    };
    Origin origin{firstOf({"namespaced_controller", "controller", "job", "route"})};
    if (const auto action = firstOf({"action"}); !action.empty())
        origin.name += (origin.name.empty() ? "" : "#") + action;
    // Such as `app/models/cart.rb:12:in 'checkout'`.
    const auto location = firstOf({"source_location", "file", "line"});
    const auto parts = split(location, ':');
    if (!parts.empty() && !toNumber<int>(parts.front())) {
        origin.file = parts.front();
        origin.line = toNumber<int>(parts.size() > 1 ? parts[1] : tags["line"]).value_or(0);
    }
    return origin;
}

} // namespace lockscope::scan
