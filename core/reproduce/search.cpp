#include "core/reproduce/search.h"

#include "core/replay/pause.h"

#include <numeric>
#include <set>

namespace lockscope::reproduction {
namespace {

constexpr std::size_t mostProbes = 45;
constexpr std::size_t enoughSolutions = 4;
constexpr std::size_t mostCombinations = 25;
constexpr std::size_t mostOutsiders = 8;
constexpr std::size_t mostRefinements = 25;
constexpr unsigned mostWorlds = 3000;
constexpr unsigned worldsForLikeness = 4;
/// A deadlock that takes a race is of no use in a debugger, so it has to come this many times in a row.
constexpr int confirmations = 3;

/// The ways in which one member can come to hold what another waits for.
struct Solutions {
    std::vector<Earlier> proposed;
    std::vector<Earlier> likely; ///< With an empty one, for no earlier statement.
    bool solved = false;
    std::optional<PausePoint> pause; ///< Set when its reported statement may take that lock itself.
};

std::optional<PausePoint> recordAwaitedIn(const World& world, const Lock& request, std::size_t waiter)
{
    const auto* row = findIf(world.rows, [&](const GuessedRow& each) {
        return each.present && sameName(each.table->name, request.table) && has(each.concerns, waiter);
    });
    if (!row || !request.coversRecord())
        return std::nullopt;
    PausePoint point{row->table->name, request.index};
    for (const auto& field : row->table->recordFields(request.index)) {
        if (!row->values.contains(field.name))
            return std::nullopt;
        point.key.push_back(row->values.at(field.name));
    }
    return point;
}

class Search {
public:
    Search(Trials& trials, const Evidence& evidence) : m_trials(trials), m_evidence(evidence) {}

    Attempt run()
    {
        m_best.plan = emptyPlan(guessWorld(m_evidence, 0));
        try {
            std::set<std::string> tried;
            unsigned sinceFound = 0;
            for (unsigned number = 0; number < mostWorlds && !settled(sinceFound); ++number) {
                const auto world = guessWorld(m_evidence, number);
                if (tried.insert(join(mapped(world.setup(m_evidence), &SetupStatement::sql), ";") + world.isolation)
                        .second)
                    explore(world);
                sinceFound += found() ? 1 : 0;
                if (number >= worldsForLikeness && !m_trials.failures().empty())
                    break;
            }
            if (found())
                shrink();
        } catch (const OutOfTime&) {
            return m_best;
        }
        return m_best;
    }

private:
    std::size_t size() const { return m_evidence.members.size(); }
    bool found() const { return m_best.outcome.likeness.matches; }
    bool settled(unsigned sinceFound) const
    {
        return found() && (m_best.outcome.likeness.sameLocks || sinceFound > worldsForLikeness);
    }

    Plan emptyPlan(const World& world) const
    {
        Plan plan{world, std::vector<Earlier>(size()), std::vector<std::size_t>(size())};
        std::iota(plan.order.begin(), plan.order.end(), 0);
        return plan;
    }

    void explore(const World& world)
    {
        try {
            std::vector<Solutions> solutions;
            for (std::size_t holder = 0; holder < size(); ++holder)
                solutions.push_back(solve(world, holder));
            // Inserts that queued behind a duplicate look just like inserts after shared reads, and take fewer guesses.
            const bool queued = std::ranges::all_of(m_evidence.members, [](const Member& each) {
                return each.statement.inserts() && std::ranges::none_of(each.reported.holds, &Lock::exclusive);
            });
            auto plan = queued ? withOutsider(world, solutions) : std::nullopt;
            if (plan)
                confirm({*plan});
            if (!plan || !found())
                plan = combine(world, solutions);
            if (!plan && !queued)
                plan = withOutsider(world, solutions);
            if (plan)
                confirm(refine(*plan, solutions));
        } catch (const ScenarioError&) {
            // Made-up rows may break a rule of the table. If even the likeliest do, the user has to know.
            if (m_trials.attempts() <= 1)
                throw;
        }
    }

    Solutions solve(const World& world, std::size_t holder)
    {
        const auto& member = m_evidence.members[holder];
        const auto& wanted = m_evidence.members[member.blocks].waits();
        Solutions solutions{proposeEarlier(m_evidence, world, holder)};
        const auto own = m_trials.waitBehind(world, {member.statement.text}, member.blocks);
        const bool ownSuffices = own && sameRequest(wanted, *own);
        if (ownSuffices)
            solutions.pause = pausePointOf(*own, m_evidence.catalog);
        if (own && !solutions.pause)
            solutions.pause = recordAwaitedIn(world, wanted, member.blocks);
        std::vector<Earlier> near;
        for (std::size_t i = 0;
             i < std::min(solutions.proposed.size(), mostProbes) && solutions.likely.size() < enoughSolutions; ++i)
            if (const auto lock = m_trials.waitBehind(world, solutions.proposed[i].statements, member.blocks))
                (sameRequest(wanted, *lock) ? solutions.likely : near).push_back(solutions.proposed[i]);
        solutions.solved = ownSuffices || !solutions.likely.empty();
        // What the waiter has done before can change the lock that it asks for.
        if (solutions.likely.empty())
            solutions.likely.assign(near.begin(), near.begin() + std::min<std::ptrdiff_t>(std::ssize(near), 2));
        const bool captured = !solutions.likely.empty() && !solutions.likely.front().guessed;
        // A statement that is held up halfway has only some of its locks, so any wait behind it is promising.
        solutions.likely.insert(own && !captured ? solutions.likely.begin() : solutions.likely.end(), Earlier());
        return solutions;
    }

    /// Picks among the members' solutions, the likelier ones first.
    std::vector<std::vector<std::size_t>> combinations(const std::vector<Solutions>& solutions) const
    {
        std::vector<std::vector<std::size_t>> picks(1);
        for (const auto& member : solutions) {
            for (const auto& start : std::exchange(picks, {}))
                for (std::size_t i = 0; i < member.likely.size(); ++i)
                    picks.emplace_back(start).push_back(i);
            std::ranges::stable_sort(picks, {}, [](const auto& pick) { return std::reduce(pick.begin(), pick.end()); });
            picks.resize(std::min(picks.size(), mostCombinations));
        }
        return picks;
    }

    std::optional<Attempt> combine(const World& world, const std::vector<Solutions>& solutions)
    {
        auto plan = emptyPlan(world);
        for (const auto& pick : combinations(solutions)) {
            for (std::size_t i = 0; i < size(); ++i)
                plan.earlier[i] = solutions[i].likely[pick[i]];
            if (!m_best.outcome.report && std::ranges::all_of(solutions, &Solutions::solved) && pick.front() == 0)
                m_best.plan = plan;
            if (auto attempt = inEachOrder(plan, solutions))
                return attempt;
        }
        return std::nullopt;
    }

    std::optional<Attempt> inEachOrder(Plan plan, const std::vector<Solutions>& solutions)
    {
        for (std::size_t turn = 0; turn < size(); ++turn) {
            auto outcome = attempt(plan);
            if (outcome.blockedEarly && !std::exchange(plan.earlierReversed, true))
                outcome = attempt(plan);
            if (outcome.blockedEarly)
                return std::nullopt;
            const auto first = plan.order.front();
            if (!outcome.likeness.matches && plan.earlier[first].statements.empty() && plan.outsider.empty() &&
                (plan.pause = solutions[first].pause))
                outcome = attempt(plan);
            if (outcome.likeness.matches)
                return Attempt{plan, outcome};
            plan.pause.reset();
            std::rotate(plan.order.begin(), plan.order.begin() + 1, plan.order.end());
        }
        return std::nullopt;
    }

    /// A session outside the cycle holds the members up, and they collide once it ends.
    std::optional<Attempt> withOutsider(const World& world, const std::vector<Solutions>& solutions)
    {
        std::vector<Strings> choices;
        for (const auto& member : m_evidence.members)
            if (member.statement.inserts())
                addOnce(choices, {rivalInsert(m_evidence, member)});
        for (std::size_t rank = 0; rank < mostOutsiders && choices.size() < mostOutsiders; ++rank)
            for (const auto& member : solutions)
                if (rank < member.proposed.size())
                    addOnce(choices, member.proposed[rank].statements);
        auto plan = emptyPlan(world);
        for (const auto& statements : choices) {
            plan.outsider = statements;
            for (const bool commits : {false, true}) {
                plan.outsiderCommits = commits;
                if (commits && sql::analyze(statements.front()).verb != sql::Verb::Delete)
                    continue;
                if (auto result = inEachOrder(plan, solutions))
                    return result;
            }
        }
        return std::nullopt;
    }

    Outcome attempt(const Plan& plan)
    {
        auto outcome = m_trials.run(plan);
        if (!outcome.likeness.matches && outcome.report &&
            (!m_best.outcome.report || outcome.likeness.beats(m_best.outcome.likeness)))
            m_best = {plan, outcome};
        return outcome;
    }

    /// Looks for earlier statements that also give the reported held locks and counts. The first find comes last.
    std::vector<Attempt> refine(const Attempt& first, const std::vector<Solutions>& solutions)
    {
        auto best = first;
        for (std::size_t member = 0; member < size(); ++member) {
            const auto& proposed = solutions[member].proposed;
            const bool open = first.plan.earlier[member].guessed && !first.plan.pause && first.plan.outsider.empty();
            for (std::size_t i = 0;
                 open && i < std::min(proposed.size(), mostRefinements) && best.outcome.likeness.flaws > 0; ++i) {
                auto plan = best.plan;
                plan.earlier[member] = proposed[i];
                if (auto outcome = m_trials.run(plan); outcome.likeness.beats(best.outcome.likeness))
                    best = {plan, outcome};
            }
        }
        return best.outcome.likeness.beats(first.outcome.likeness) ? std::vector{best, first} : std::vector{first};
    }

    /// The outcome of replaying the plan, if it matches every time.
    std::optional<Outcome> replaysAlike(const Plan& plan, int times)
    {
        Outcome outcome;
        for (int i = 0; i < times; ++i)
            if (outcome = m_trials.replay(plan); !outcome.likeness.matches)
                return std::nullopt;
        return outcome;
    }

    void confirm(const std::vector<Attempt>& attempts)
    {
        for (const auto& each : attempts)
            if (each.outcome.likeness.beats(m_best.outcome.likeness))
                if (auto outcome = replaysAlike(each.plan, confirmations);
                    outcome && outcome->likeness.beats(m_best.outcome.likeness))
                    m_best = {each.plan, *outcome};
    }

    /// Leaves out whatever the deadlock, and its likeness to the report, can do without.
    void shrink()
    {
        auto smallest = m_best.plan;
        const auto tryWithout = [&](const std::function<void(Plan&)>& remove) {
            auto plan = smallest;
            remove(plan);
            if (writeScenario(m_trials.scenarioOf(plan)) == writeScenario(m_trials.scenarioOf(smallest)))
                return;
            if (const auto outcome = replaysAlike(plan, 1);
                outcome && !m_best.outcome.likeness.beats(outcome->likeness))
                smallest = plan;
        };
        tryWithout([](Plan& plan) { plan.world.filler.clear(); });
        tryWithout([](Plan& plan) { plan.world.isolation.clear(); });
        for (std::size_t member = 0; member < size(); ++member)
            for (auto i = smallest.earlier[member].statements.size(); smallest.earlier[member].guessed && i-- > 0;)
                tryWithout([&](Plan& plan) {
                    auto& statements = plan.earlier[member].statements;
                    statements.erase(statements.begin() + static_cast<std::ptrdiff_t>(i));
                });
        tryWithout([](Plan& plan) { plan.autocommit = true; });
        tryWithout([](Plan& plan) {
            std::erase_if(plan.world.rows, [](const GuessedRow& row) { return row.concerns.empty(); });
        });
        for (auto i = smallest.world.rows.size(); i-- > 0;)
            if (smallest.world.rows[i].reported.empty())
                tryWithout([&](Plan& plan) {
                    plan.world.rows.erase(plan.world.rows.begin() + static_cast<std::ptrdiff_t>(i));
                });
        if (const auto outcome = replaysAlike(smallest, confirmations - 1))
            m_best = {smallest, *outcome};
    }

    Trials& m_trials;
    const Evidence& m_evidence;
    Attempt m_best;
};

} // namespace

Attempt searchPlans(Trials& trials, const Evidence& evidence)
{
    return Search(trials, evidence).run();
}

} // namespace lockscope::reproduction
