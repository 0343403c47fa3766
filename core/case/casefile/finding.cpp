#include "core/case/casefile/finding.h"
#include "core/input/trace/lock_taker.h"

namespace lockscope {

bool Finding::hasScenario(const std::string& written) const
{
    const auto same = [&](const std::optional<Scenario>& other) { return other && writeScenario(*other) == written; };
    return same(scenario) || same(cutDown) || std::ranges::any_of(others, same, &Explanation::scenario) ||
           std::ranges::any_of(report.fixes,
                               [&](const Fix& fix) { return same(fix.scenario) || same(fix.counterexample); });
}

const Fix* Finding::recommended() const
{
    return findIf(report.fixes, [](const Fix& fix) { return passed(fix.verdict); });
}

Finding findingOf(const Deadlock& deadlock, const std::string& sandbox, const Reproduction& reproduction)
{
    Finding finding{incidentKey(deadlock), sandbox, reproduction.scenario, {}, reproduction.cutDown};
    finding.tablesInferred = reproduction.inferred;
    finding.others = reproduction.others;
    finding.locksDiffer = !reproduction.asSeen && !reproduction.sameLocks;
    if (!reproduction.asSeen)
        finding.reported = reproduction.reported;
    if (reproduction.inferred)
        finding.doubts.push_back(
            say("The tables were inferred from the report, so this holds only if the real ones are like them."));
    if (!reproduction.asSeen)
        finding.doubts.push_back(say("Some statements of the scenario are guesses, so this holds only if the "
                                     "application runs similar ones. A query log would settle it."));
    if (!reproduction.reproduced) {
        finding.missing = reproduction.missing;
        finding.missing.insert(finding.missing.begin(), say("The deadlock could not be reproduced."));
    }
    return finding;
}

std::optional<int> momentOfIncident(const Recording& incidents, const std::string& key)
{
    const auto* found = findIf(incidents.moments, [&](const Moment& moment) {
        return moment.deadlock >= 0 &&
               incidentKey(incidents.deadlocks.at(static_cast<std::size_t>(moment.deadlock))) == key;
    });
    return found ? std::optional(static_cast<int>(found - incidents.moments.data())) : std::nullopt;
}

std::string incidentKey(const Deadlock& deadlock)
{
    auto key = "at " + deadlock.time;
    for (const auto& member : deadlock.transactions)
        key += fmt::format(" {}/{}", member.id, member.thread);
    return key;
}

const Deadlock& bestExample(const Recording& recording, const DeadlockGroup& group)
{
    const auto deadlockAt = [&](int position) -> const Deadlock& {
        return recording.deadlocks.at(static_cast<std::size_t>(position));
    };
    return deadlockAt(*std::ranges::max_element(group.examples, {}, [&](int position) {
        const auto& deadlock = deadlockAt(position);
        int known = 0;
        for (std::size_t i = 0; i < deadlock.transactions.size(); ++i) {
            const auto& member = deadlock.transactions[i];
            // Where no statement accounts for a lock, the report has left out a member of a longer cycle.
            const auto lock = trace::contestedLock(deadlock, i);
            const bool accounts = lock && trace::takerOf(*lock, member, *recording.catalog);
            known += (member.logged.whole ? 2 : member.logged.source != LogSource::None ? 1 : 0) + (accounts ? 2 : 0);
        }
        return known;
    }));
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
