#include "core/search/reproduce/explanations.h"

namespace lockscope::reproduction {
namespace {

/// Equal for statements that a developer would look for in the same way.
std::string kindOfGuess(const Earlier& earlier)
{
    if (earlier.statements.empty())
        return {};
    const auto statement = sql::analyze(earlier.statements.front().sql);
    return fmt::format("{} {} {} {}", static_cast<int>(statement.verb), statement.table(),
                       static_cast<int>(statement.readLock), statement.nested);
}

/// Gives every member that it can a guess of this kind.
std::optional<Plan> planWith(const std::string& kind, Trials& trials, const TriedPlan& found,
                             const std::vector<std::vector<Earlier>>& proposed)
{
    constexpr int mostTries = 3;
    std::optional<Plan> changed;
    for (std::size_t member = 0; member < proposed.size(); ++member) {
        int tries = 0;
        for (const auto& earlier : proposed[member]) {
            if (kindOfGuess(earlier) != kind || ++tries > mostTries)
                continue;
            auto plan = changed.value_or(found.plan);
            plan.earlier[member] = earlier;
            // The report counts undo entries, which rules out a write where it shows none. Unseen statements may have
            // written more.
            const auto& best = found.outcome.likeness;
            if (const auto likeness = trials.run(plan).likeness; likeness.matches &&
                                                                 likeness.sameLocks >= best.sameLocks &&
                                                                 likeness.needlessWrites <= best.needlessWrites) {
                changed = std::move(plan);
                break;
            }
        }
    }
    return changed;
}

} // namespace

std::vector<Plan> otherPlans(Trials& trials, const KnownFacts& evidence, const TriedPlan& found)
{
    constexpr std::size_t mostOthers = 3;
    std::vector<std::vector<Earlier>> proposed(evidence.members.size());
    Strings kinds;
    for (std::size_t member = 0; member < proposed.size(); ++member)
        if (const auto& own = found.plan.earlier[member]; own.guessed && !own.statements.empty())
            proposed[member] = proposeEarlier(evidence, found.plan.dataGuess, member);
    for (const auto& candidates : proposed)
        for (const auto& earlier : candidates)
            if (!has(mapped(found.plan.earlier, kindOfGuess), kindOfGuess(earlier)))
                addOnce(kinds, kindOfGuess(earlier));
    std::vector<Plan> plans;
    try {
        for (const auto& kind : kinds)
            if (auto plan = plans.size() < mostOthers ? planWith(kind, trials, found, proposed) : std::nullopt)
                plans.push_back(std::move(*plan));
    } catch (const OutOfTime&) {
        return plans;
    }
    return plans;
}

} // namespace lockscope::reproduction
