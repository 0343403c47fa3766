#include "core/casefile/finding.h"

namespace lockscope {

const Fix* Finding::recommended() const
{
    return findIf(report.fixes, [](const Fix& fix) { return fix.verdict == Verdict::Proven; });
}

std::string incidentKey(const Deadlock& deadlock)
{
    auto key = "at " + deadlock.time;
    for (const auto& member : deadlock.transactions)
        key += fmt::format(" {}/{}", member.id, member.thread);
    return key;
}

const DeadlockGroup* groupOf(const Recording& incidents, int deadlock)
{
    return findIf(incidents.groups, [&](const DeadlockGroup& group) { return has(group.examples, deadlock); });
}

const Finding* findingFor(const Findings& findings, const Recording& incidents, int deadlock)
{
    if (deadlock < 0 || findings.empty())
        return nullptr;
    std::vector<int> kin{deadlock};
    if (const auto* group = groupOf(incidents, deadlock))
        kin.insert(kin.end(), group->examples.begin(), group->examples.end());
    for (const int each : kin) {
        const auto key = incidentKey(incidents.deadlocks.at(static_cast<std::size_t>(each)));
        if (const auto* found = findIf(findings, [&](const Finding& finding) { return finding.incident == key; }))
            return found;
    }
    return nullptr;
}

} // namespace lockscope
