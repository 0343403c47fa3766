#include "core/search/reproduce/shrinking.h"

namespace lockscope::reproduction {
namespace {

template <typename Item>
void eraseAt(std::vector<Item>& items, std::size_t position)
{
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(position));
}

/// Without filler the server would scan the few rows. The deadlock may stay, but its cause and its fixes would be a
/// scan's.
bool needsRealisticPlan(const Member& member, const Catalog& catalog)
{
    const auto* table = catalog.table(member.statement.table());
    return table && member.waits().kind == LockKind::Record && table->isClustered(member.waits().index) &&
           findIf(member.statement.conditions, [&](const sql::Condition& each) {
               return table->isIndexed(each.column) && !(each.op == "=" && table->clustered() &&
                                                         containsName(table->clustered()->columns(), each.column));
           });
}

class Shrinker {
public:
    Shrinker(Trials& trials, const Plan& plan, std::function<bool(const Likeness&)> isGoodEnough)
        : smallest(plan), m_trials(trials), m_isGoodEnough(std::move(isGoodEnough))
    {
    }

    bool tryWithout(const std::function<void(Plan&)>& remove)
    {
        auto plan = smallest;
        remove(plan);
        if (writeScenario(m_trials.scenarioOf(plan)) == writeScenario(m_trials.scenarioOf(smallest)))
            return false;
        const auto outcome = m_trials.replaysAlike(plan, 1);
        if (!outcome || !m_isGoodEnough(outcome->likeness))
            return false;
        smallest = plan;
        return changed = true;
    }

    /// Halves first, so that a long transaction with one statement that matters takes few replays.
    void dropStatements(std::size_t member, std::size_t first, std::size_t last)
    {
        const bool dropped = first == last || tryWithout([&](Plan& plan) {
                                 for (auto i = last; i-- > first;)
                                     eraseAt(plan.earlier[member].statements, i);
                             });
        if (dropped || last - first == 1)
            return;
        const auto middle = (first + last) / 2;
        dropStatements(member, middle, last);
        dropStatements(member, first, middle);
    }

    void dropRows(bool oneByOne)
    {
        tryWithout([](Plan& plan) {
            std::erase_if(plan.dataGuess.rows,
                          [](const GuessedRow& row) { return row.concerns.empty() && row.present; });
        });
        for (auto i = smallest.dataGuess.rows.size(); oneByOne && i-- > 0;)
            if (smallest.dataGuess.rows[i].reported.empty())
                tryWithout([&](Plan& plan) { eraseAt(plan.dataGuess.rows, i); });
    }

    Plan smallest;
    bool changed = false;

private:
    Trials& m_trials;
    std::function<bool(const Likeness&)> m_isGoodEnough;
};

} // namespace

TriedPlan shrunk(Trials& trials, const KnownFacts& evidence, const TriedPlan& found)
{
    const auto& best = found.outcome.likeness;
    Shrinker shrinker(trials, found.plan, [&](const Likeness& likeness) { return !best.beats(likeness); });
    if (!findIf(evidence.members, [&](const Member& each) { return needsRealisticPlan(each, evidence.catalog); }))
        shrinker.tryWithout([](Plan& plan) { plan.dataGuess.filler.clear(); });
    if (!findIf(evidence.members, [](const Member& each) { return !each.reported.logged.isolation.empty(); }))
        shrinker.tryWithout([](Plan& plan) { plan.dataGuess.isolation.clear(); });
    for (std::size_t member = 0; member < evidence.members.size(); ++member)
        if (const auto& earlier = found.plan.earlier[member]; earlier.guessed)
            shrinker.dropStatements(member, 0, earlier.statements.size());
    shrinker.tryWithout([](Plan& plan) { plan.autocommit = true; });
    // Statements that were seen keep their rows, whether the deadlock needs them or not.
    if (!evidence.anyKnown())
        shrinker.dropRows(true);
    if (!best.sameLocks) {
        Shrinker mender(trials, shrinker.smallest, [&](const Likeness& likeness) { return likeness.beats(best); });
        shrinker.changed |= mender.tryWithout([](Plan& plan) { plan.withLater = false; });
        shrinker.smallest = mender.smallest;
    }
    const auto outcome =
        shrinker.changed ? trials.replaysAlike(shrinker.smallest, Trials::confirmations - 1) : std::nullopt;
    return outcome ? TriedPlan{shrinker.smallest, *outcome} : found;
}

std::optional<Plan> cutDown(Trials& trials, const KnownFacts& evidence, const TriedPlan& found)
{
    Shrinker shrinker(trials, found.plan, [&](const Likeness& likeness) {
        return likeness.sameLocks || !found.outcome.likeness.sameLocks;
    });
    try {
        shrinker.tryWithout([](Plan& plan) { plan.withLater = false; });
        for (std::size_t member = 0; member < evidence.members.size(); ++member)
            if (const auto& earlier = found.plan.earlier[member]; !earlier.guessed)
                shrinker.dropStatements(member, 0, earlier.statements.size());
        shrinker.tryWithout([](Plan& plan) { plan.dataGuess.withDump = false; });
        if (shrinker.changed)
            shrinker.dropRows(false);
        if (shrinker.changed && trials.replaysAlike(shrinker.smallest, Trials::confirmations - 1))
            return shrinker.smallest;
    } catch (const OutOfTime&) {
        return std::nullopt;
    }
    return std::nullopt;
}

} // namespace lockscope::reproduction
