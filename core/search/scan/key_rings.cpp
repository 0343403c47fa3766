#include "core/search/scan/key_rings.h"

#include <deque>
#include <unordered_map>

namespace lockscope::scan {
namespace {

/// A run that holds one row while it asks for another.
struct Passage {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t profile = 0;
    const Request* run = nullptr;
    std::size_t linesToHold = 0;
};

/// Rows have numbers, since a search starts from each of them.
struct Passages {
    std::map<Entity, std::size_t> numbers;
    std::vector<std::vector<Passage>> from;

    std::size_t numberOf(const Entity& row)
    {
        const auto number = numbers.try_emplace(row, numbers.size()).first->second;
        from.resize(numbers.size());
        return number;
    }
};

Passages passagesOf(const std::vector<Profile>& profiles, const Domains& domains)
{
    Passages passages;
    for (std::size_t number = 0; number < profiles.size(); ++number) {
        for (const auto& run : profiles[number].runs) {
            std::set<std::size_t> held;
            std::optional<std::pair<std::size_t, std::size_t>> last;
            for (std::size_t i = 0; i < run.lines.size() && profiles[number].problem.empty(); ++i) {
                for (const auto& slot : run.lines[i].slots) {
                    const bool namesRow =
                        slot.literal.use == Use::Lookup && slot.table && domains.identifies(slot.entity.domain);
                    if (!run.lines[i].locks || !namesRow)
                        continue;
                    const auto row =
                        passages.numberOf({slot.table->name + " " + slot.entity.domain, slot.entity.value});
                    if (!held.insert(row).second)
                        continue;
                    if (last && last->second <= i)
                        passages.from[last->first].push_back({last->first, row, number, &run, last->second});
                    last.emplace(row, i + 1);
                }
            }
        }
    }
    return passages;
}

/// The shortest way from a row back to itself; empty if there is none.
std::vector<const Passage*> circleThrough(std::size_t start, const Passages& passages)
{
    constexpr std::size_t mostRowsVisited = 2000;
    std::unordered_map<std::size_t, const Passage*> reachedBy;
    for (std::deque queue{start}; !queue.empty() && !reachedBy.contains(start) && reachedBy.size() < mostRowsVisited;
         queue.pop_front())
        for (const auto& passage : passages.from[queue.front()])
            if (reachedBy.try_emplace(passage.to, &passage).second)
                queue.push_back(passage.to);
    std::vector<const Passage*> circle;
    for (auto at = start; reachedBy.contains(start) && (circle.empty() || at != start); at = circle.front()->from)
        circle.insert(circle.begin(), reachedBy.at(at));
    return circle;
}

} // namespace

std::vector<Suspects> ringsOfKeys(const std::vector<Profile>& profiles, const Domains& domains,
                                  const std::vector<Finding>& ofPairs)
{
    constexpr std::size_t longestRing = 8;
    const auto passages = passagesOf(profiles, domains);
    std::set<std::set<std::size_t>> tried;
    std::vector<Suspects> rings;
    for (const auto& [row, start] : passages.numbers) {
        Suspects ring{Suspects::Kind::LoggedRing};
        std::vector<const Request*> runs;
        // Each run holds the first of its rows in the circle.
        for (const auto* passage : circleThrough(start, passages)) {
            if (has(runs, passage->run))
                continue;
            runs.push_back(passage->run);
            ring.templates.push_back(passage->profile);
            ring.holdingPlaces.push_back(passage->linesToHold);
        }
        const auto isPartOfRing = [&](const Finding& finding) {
            return std::ranges::all_of(finding.clashes.front().templates,
                                       [&](std::size_t each) { return has(ring.templates, each); });
        };
        if (runs.size() < 3 || runs.size() > longestRing || findIf(ofPairs, isPartOfRing) ||
            !tried.emplace(ring.templates.begin(), ring.templates.end()).second)
            continue;
        ring.runs = mapped(runs, [](const Request* run) { return *run; });
        rings.push_back(std::move(ring));
    }
    return rings;
}

} // namespace lockscope::scan
