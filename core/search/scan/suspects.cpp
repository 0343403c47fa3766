#include "core/search/scan/suspects.h"

#include "core/search/scan/request_groups.h"

namespace lockscope::scan {

std::vector<Suspects> suspectPairs(const std::vector<Profile>& profiles, const Catalog& catalog,
                                   const std::stop_token& stop)
{
    std::vector<Suspects> pairs;
    for (std::size_t b = 0; b < profiles.size() && pairs.size() <= mostPairs; ++b) {
        throwIfStopped(stop);
        for (std::size_t a = 0; a <= b && pairs.size() <= mostPairs; ++a)
            if (profiles[a].problem.empty() && profiles[b].problem.empty() &&
                couldFormCycle(profiles[a].reach, profiles[b].reach, catalog))
                pairs.push_back({.templates = {a, b}});
    }
    return pairs;
}

std::vector<Suspects> suspectGroups(const std::vector<Profile>& profiles, const Catalog& catalog,
                                    const std::vector<Finding>& ofPairs)
{
    static const TemplateReach nothing;
    const auto reaches =
        mapped(profiles, [](const Profile& each) { return each.problem.empty() ? &each.reach : &nothing; });
    std::vector<Suspects> groups;
    const auto rings = findRings(reaches, catalog, mostRings);
    for (const auto& ring : rings) {
        const auto isPartOfRing = [&](const Finding& finding) {
            const auto& two = finding.clashes.front().templates;
            return two[0] != two[1] && has(ring.templates, two[0]) && has(ring.templates, two[1]) &&
                   std::ranges::find_first_of(finding.tables, ring.tables) != finding.tables.end();
        };
        if (rings.size() > mostRings || !findIf(ofPairs, isPartOfRing))
            groups.push_back({Suspects::Kind::Ring,
                              {ring.templates.begin(), ring.templates.end()},
                              {ring.holdingPlaces.begin(), ring.holdingPlaces.end()}});
    }
    for (std::size_t holder = 0; holder < profiles.size(); ++holder)
        for (std::size_t inserter = 0; inserter < profiles.size() && groups.size() <= mostRings; ++inserter)
            if (profiles[holder].problem.empty() && profiles[inserter].problem.empty() &&
                couldQueue(profiles[holder], profiles[inserter]))
                groups.push_back({Suspects::Kind::Queue, {holder, inserter, inserter}});
    return groups;
}

} // namespace lockscope::scan
