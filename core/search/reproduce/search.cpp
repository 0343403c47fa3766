#include "core/search/reproduce/search.h"

#include "core/run/replay/pause.h"
#include "core/search/reproduce/shrinking.h"

#include <numeric>
#include <set>

namespace lockscope::reproduction {
namespace {

constexpr std::size_t mostProbes = 45;
constexpr std::size_t enoughSolutions = 4;
constexpr std::size_t mostCombinations = 25;
constexpr std::size_t mostOutsiders = 8;
constexpr std::size_t mostRefinements = 25;
constexpr unsigned mostDataGuesses = 3000;
constexpr unsigned dataGuessesForSeen = 40;
constexpr unsigned dataGuessesForLikeness = 4;

/// The ways in which one member can come to hold what another waits for.
struct Solutions {
    std::vector<Earlier> proposed;
    std::vector<Earlier> likely; ///< With an empty one, for no earlier statement.
    bool solved = false;
    std::vector<PausePoint> pauses; ///< For when its reported statement may take that lock itself.
};

std::optional<PausePoint> recordAwaitedIn(const DataGuess& dataGuess, const Lock& request, std::size_t waiter)
{
    const auto* row = findIf(dataGuess.rows, [&](const GuessedRow& each) {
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

/// Where the member's statement may have been, between one lock and the next, when the other came.
std::vector<PausePoint> pausesIn(const KnownFacts& evidence, const Member& member,
                                 const std::optional<PausePoint>& atRecord)
{
    constexpr std::size_t mostCounts = 4;
    const auto& statement = member.statement;
    std::vector<PausePoint> pauses;
    const auto* table = evidence.catalog.table(statement.table());
    const auto rows = table && statement.insertRows.size() > 1 ? rowsNamedBy(statement, *table) : std::vector<Values>();
    const auto awaited = evidence.valuesOf(member.waits());
    for (const bool onlyAwaited : {true, false})
        for (std::size_t i = 1; i < rows.size() && pauses.size() < mostCounts; ++i)
            if (!onlyAwaited || shareUniqueKey(rows[i], awaited, *table))
                addOnce(pauses, PausePoint::before(Counted::Rows, static_cast<int>(i) + 1));
    if (atRecord)
        pauses.push_back(*atRecord);
    if (statement.inserts() && statement.nested)
        for (const int row : {1, 2})
            addOnce(pauses, PausePoint::before(Counted::Rows, row));
    for (const auto what : {Counted::Writes, Counted::Statements})
        for (int count = 2; member.waitsInside && count <= static_cast<int>(mostCounts); ++count)
            pauses.push_back(PausePoint::before(what, count));
    return pauses;
}

/// A pause in the statement that is sent first; then, for a longer cycle, one in each but the last.
std::vector<std::vector<PausePoint>> pausesToTry(const Plan& plan, const std::vector<Solutions>& solutions)
{
    std::vector<std::vector<PausePoint>> choices;
    for (const auto count : {std::size_t{1}, plan.order.size() - 1}) {
        for (std::size_t rank = 0; plan.outsider.empty(); ++rank) {
            std::vector<PausePoint> pauses;
            for (std::size_t i = 0; i < count; ++i) {
                const auto& earlier = plan.earlier[plan.order[i]];
                if (const auto& own = solutions[plan.order[i]].pauses;
                    rank < own.size() && (earlier.statements.empty() || !earlier.guessed))
                    pauses.push_back(own[rank]);
            }
            if (pauses.size() < count)
                break;
            addOnce(choices, pauses);
        }
    }
    return choices;
}

class Search {
public:
    Search(Trials& trials, const KnownFacts& evidence) : m_trials(trials), m_evidence(evidence) {}

    TriedPlan run(bool onlySeen)
    {
        m_onlySeen = m_evidence.anyKnown();
        m_best.plan = emptyPlan(guessData(m_evidence, 0));
        try {
            if (m_onlySeen)
                exploreDataGuesses(dataGuessesForSeen);
            if (!found() && !onlySeen) {
                m_onlySeen = false;
                exploreDataGuesses(mostDataGuesses);
            }
            if (found())
                m_best = shrunk(m_trials, m_evidence, m_best);
        } catch (const OutOfTime&) {
            return m_best;
        }
        return m_best;
    }

private:
    std::size_t size() const { return m_evidence.members.size(); }
    /// A guess may fill a hole, but never contradicts the user, or a log that has the whole transaction.
    bool staysAsSeen(const Member& member) const
    {
        return member.reported.logged.whole || (m_onlySeen && member.known());
    }
    bool found() const { return m_best.outcome.likeness.matches; }
    bool settled(unsigned sinceFound) const
    {
        return found() && (m_best.outcome.likeness.sameLocks || sinceFound > dataGuessesForLikeness);
    }

    void exploreDataGuesses(unsigned most)
    {
        std::set<std::string> tried;
        unsigned sinceFound = 0;
        for (unsigned number = 0; number < most && !settled(sinceFound); ++number) {
            auto dataGuess = guessData(m_evidence, number);
            if (m_onlySeen && m_evidence.allWhole())
                dataGuess.isolation.clear();
            if (tried.insert(join(dataGuess.setup(m_evidence), ";") + dataGuess.isolation).second)
                explore(dataGuess);
            sinceFound += found() ? 1 : 0;
            if (number >= dataGuessesForLikeness && !m_trials.failures().empty())
                break;
        }
    }

    Plan emptyPlan(const DataGuess& dataGuess) const
    {
        Plan plan{dataGuess, {}, std::vector<std::size_t>(size())};
        for (const auto& member : m_evidence.members)
            plan.earlier.push_back(staysAsSeen(member) ? Earlier{member.earlier, false} : Earlier());
        std::iota(plan.order.begin(), plan.order.end(), 0);
        std::ranges::stable_sort(plan.order, {}, [&](std::size_t member) {
            const auto& ranks = m_evidence.members[member].reported.logged.ranks;
            return ranks.empty() ? 0 : ranks.back();
        });
        return plan;
    }

    void explore(const DataGuess& dataGuess)
    {
        try {
            std::vector<Solutions> solutions;
            for (std::size_t holder = 0; holder < size(); ++holder)
                solutions.push_back(solve(dataGuess, holder));
            // Inserts that queued behind a duplicate look just like inserts after shared reads, and take fewer guesses.
            const bool queued = !m_onlySeen && std::ranges::all_of(m_evidence.members, [](const Member& each) {
                return each.statement.insertRows.size() == 1 &&
                       std::ranges::none_of(each.reported.holds, &Lock::exclusive);
            });
            auto plan = queued ? withOutsider(dataGuess, solutions) : std::nullopt;
            if (plan)
                confirm({*plan});
            if (!plan || !found())
                plan = combine(dataGuess, solutions);
            if (!plan && !queued && !m_onlySeen)
                plan = withOutsider(dataGuess, solutions);
            if (plan)
                confirm(refine(*plan, solutions));
        } catch (const ScenarioError&) {
            // Made-up rows may break a rule of the table. If even the likeliest do, the user has to know.
            if (m_trials.attempts() <= 1)
                throw;
        }
    }

    Solutions solve(const DataGuess& dataGuess, std::size_t holder)
    {
        const auto& member = m_evidence.members[holder];
        const auto& wanted = m_evidence.members[member.blocks].waits();
        Solutions solutions{proposeEarlier(m_evidence, dataGuess, holder)};
        const auto own = m_trials.waitBehind(dataGuess, {member.statement.text}, member.blocks);
        const bool ownSuffices = own && sameRequest(wanted, *own);
        auto atRecord = ownSuffices ? pausePointOf(*own, m_evidence.catalog) : std::nullopt;
        if (own && !atRecord)
            atRecord = recordAwaitedIn(dataGuess, wanted, member.blocks);
        // A procedure that commits leaves nothing to wait behind.
        if (own || member.waitsInside)
            solutions.pauses = pausesIn(m_evidence, member, atRecord);
        if (staysAsSeen(member)) {
            solutions.likely = {{member.earlier, false}};
            solutions.solved = true;
            return solutions;
        }
        std::vector<Earlier> near;
        for (std::size_t i = 0;
             i < std::min(solutions.proposed.size(), mostProbes) && solutions.likely.size() < enoughSolutions; ++i)
            if (const auto lock = m_trials.waitBehind(dataGuess, solutions.proposed[i].texts(), member.blocks))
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

    std::optional<TriedPlan> combine(const DataGuess& dataGuess, const std::vector<Solutions>& solutions)
    {
        // The fewest guesses may give the waits, but not the locks that the report shows to be held.
        constexpr int mostTriesForSameLocks = 6;
        std::optional<TriedPlan> first;
        int tries = 0;
        auto plan = emptyPlan(dataGuess);
        for (const auto& pick : combinations(solutions)) {
            if (first && ++tries > mostTriesForSameLocks)
                break;
            for (std::size_t i = 0; i < size(); ++i)
                plan.earlier[i] = solutions[i].likely[pick[i]];
            if (!m_best.outcome.report && std::ranges::all_of(solutions, &Solutions::solved) && pick.front() == 0)
                m_best.plan = plan;
            auto attempt = inEachOrder(plan, solutions);
            if (attempt && attempt->outcome.likeness.sameLocks)
                return attempt;
            if (!first)
                first = std::move(attempt);
        }
        return first;
    }

    std::optional<TriedPlan> inEachOrder(Plan plan, const std::vector<Solutions>& solutions)
    {
        for (std::size_t turn = 0; turn < size(); ++turn) {
            auto outcome = attempt(plan);
            while (outcome.blockedEarly && plan.earlierOrder != EarlierOrder::Reversed) {
                const bool timed = plan.earlierOrder == EarlierOrder::ByTime && m_onlySeen;
                plan.earlierOrder = timed ? EarlierOrder::ByMember : EarlierOrder::Reversed;
                outcome = attempt(plan);
            }
            if (outcome.blockedEarly)
                return std::nullopt;
            for (auto& pauses : pausesToTry(plan, solutions)) {
                if (outcome.likeness.matches)
                    break;
                plan.pauses = std::move(pauses);
                outcome = attempt(plan);
            }
            if (outcome.likeness.matches)
                return TriedPlan{plan, outcome};
            plan.pauses.clear();
            std::rotate(plan.order.begin(), plan.order.begin() + 1, plan.order.end());
        }
        return std::nullopt;
    }

    /// A session outside the cycle holds the members up, and they collide once it ends.
    std::optional<TriedPlan> withOutsider(const DataGuess& dataGuess, const std::vector<Solutions>& solutions)
    {
        std::vector<Strings> choices;
        for (const auto& member : m_evidence.members)
            if (auto marking = markingDelete(m_evidence, member); !marking.empty())
                addOnce(choices, {std::move(marking)});

        for (const auto& member : m_evidence.members)
            if (member.statement.inserts())
                addOnce(choices, {rivalInsert(m_evidence, member)});
        // Beside a whole log, only a statement that the report itself gives away may be added.
        for (std::size_t rank = 0; !m_evidence.allWhole() && rank < mostOutsiders && choices.size() < mostOutsiders;
             ++rank)
            for (const auto& member : solutions)
                if (rank < member.proposed.size())
                    addOnce(choices, member.proposed[rank].texts());

        auto plan = emptyPlan(dataGuess);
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
    std::vector<TriedPlan> refine(const TriedPlan& first, const std::vector<Solutions>& solutions)
    {
        auto best = first;
        for (std::size_t member = 0; member < size(); ++member) {
            const auto& proposed = solutions[member].proposed;
            const bool open =
                first.plan.earlier[member].guessed && first.plan.pauses.empty() && first.plan.outsider.empty();
            for (std::size_t i = 0;
                 open && i < std::min(proposed.size(), mostRefinements) && best.outcome.likeness.flaws > 0; ++i) {
                auto plan = best.plan;
                plan.earlier[member] = proposed[i];
                // Counts that are nearer but still wrong are no reason to give up a likelier statement.
                const auto outcome = m_trials.run(plan);
                const auto& [now, before] = std::tie(outcome.likeness, best.outcome.likeness);
                if (now.beats(before) && (!before.sameLocks || has(now.exact, member)))
                    best = {plan, outcome};
            }
        }
        return best.outcome.likeness.beats(first.outcome.likeness) ? std::vector{best, first} : std::vector{first};
    }

    void confirm(const std::vector<TriedPlan>& attempts)
    {
        for (const auto& each : attempts)
            if (each.outcome.likeness.beats(m_best.outcome.likeness))
                if (auto outcome = m_trials.replaysAlike(each.plan, Trials::confirmations);
                    outcome && outcome->likeness.beats(m_best.outcome.likeness))
                    m_best = {each.plan, *outcome};
    }

    Trials& m_trials;
    const KnownFacts& m_evidence;
    TriedPlan m_best;
    bool m_onlySeen = false; ///< Nothing is guessed for a member whose earlier statements are known.
};

} // namespace

TriedPlan searchPlans(Trials& trials, const KnownFacts& evidence, bool onlySeen)
{
    return Search(trials, evidence).run(onlySeen);
}

} // namespace lockscope::reproduction
