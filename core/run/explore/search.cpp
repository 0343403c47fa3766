#include "core/run/explore/search.h"

#include "core/run/explore/gap_crossings.h"
#include "core/run/explore/order_tester.h"
#include "core/run/explore/reversals.h"
#include "core/run/explore/splits.h"

#include <random>

/// A depth-first search that starts each path from fresh tables. It runs one order, sees from the server's locks which
/// of its steps got in each other's way, and goes back to try only those the other way round. Sleep sets keep it from
/// repeating itself: once the orders that begin with a step are done, that step is not tried first again until
/// something that conflicts with it has run.
namespace lockscope {
namespace {

struct Node;

struct Branch {
    std::size_t session = 0;
    Footprint touched;
    /// By where the step led. There are several when the server has a race, as between two waiters that it wakes.
    std::map<std::string, std::unique_ptr<Node>> results;
    int misses = 0;
    bool done = false;
};

struct Node {
    bool visited = false;
    std::vector<std::size_t> free;
    std::vector<Branch> branches;
    std::map<std::size_t, Footprint> asleep;

    bool done() const { return visited && std::ranges::all_of(branches, &Branch::done); }
    bool covers(std::size_t session) const
    {
        return asleep.contains(session) || has(mapped(branches, &Branch::session), session);
    }
    void alsoTry(std::size_t session)
    {
        if (!covers(session))
            branches.push_back({session});
    }
};

class Search {
public:
    Search(const Plan& plan, OrderTester& tester, bool prunes)
        : m_plan(plan), m_tester(tester), m_prunes(prunes), m_splits(plan, tester), m_crossings(plan, tester)
    {
    }

    /// Searches all that can follow these turns, which have to lead to `standing`. Gives the openings that need
    /// searches of their own.
    GapCrossings::Openings runAfter(const OrderSteps& opening, const std::string& standing)
    {
        int misses = 0;
        while (!m_root.done() && !m_tester.mustStop()) {
            const auto drive = [&](OrderRun& order) {
                m_path.clear();
                misses = order.follow(opening) && (opening.empty() || order.standing() == standing) ? 0 : misses + 1;
                if (misses > 0)
                    return false;
                const bool reachedEnd = descend(order);
                addReversals(order.events());
                m_splits.consider(order);
                m_crossings.consider(order);
                return reachedEnd;
            };
            m_tester.play(drive, countedIn(opening));
            retire();
            if (misses > mostMisses) {
                noteTiming();
                break;
            }
        }
        m_splits.run();
        return m_crossings.run();
    }

private:
    void expand(Node& node, const std::vector<std::size_t>& free, const OrderRun& order) const
    {
        node.visited = true;
        node.free = free;
        // Staying with one session for as long as it can go makes for few waits, and for orders that read well.
        if (m_prunes && !order.events().empty() && has(free, order.events().back().session))
            node.alsoTry(order.events().back().session);
        for (const auto session : free)
            if (!m_prunes || node.branches.empty())
                node.alsoTry(session);
    }

    std::unique_ptr<Node> childOf(const Node& node, const Branch& taken) const
    {
        auto child = std::make_unique<Node>();
        if (!m_prunes)
            return child;
        child->asleep = node.asleep;
        for (const auto& earlier : node.branches)
            if (earlier.done && earlier.misses <= mostMisses)
                child->asleep.emplace(earlier.session, earlier.touched);
        std::erase_if(child->asleep, [&](const auto& sleeper) { return sleeper.second.conflictsWith(taken.touched); });
        return child;
    }

    /// Sleep sets need one branch finished before the next. Without them, a search that its budget cuts short is worth
    /// more if its orders are spread evenly.
    std::size_t nextBranch(const Node& node)
    {
        const auto count = node.branches.size();
        const auto start = m_prunes || count == 0 ? 0 : m_random() % count;
        for (std::size_t i = 0; i < count; ++i)
            if (!node.branches[(start + i) % count].done)
                return (start + i) % count;
        return count;
    }

    /// Gives false when the rest of the order would only repeat others.
    bool descend(OrderRun& order)
    {
        for (auto* node = &m_root;;) {
            const auto free = order.freeSessions();
            if (!node->visited)
                expand(*node, free, order);
            const auto position = nextBranch(*node);
            if (position == node->branches.size())
                return free.empty();
            auto& branch = node->branches[position];
            m_path.emplace_back(node, position);
            if (!has(free, branch.session))
                return miss(branch, order);
            order.observe(branch.session);
            order.freeSessions();
            branch.touched.add(order.events().back().touched);
            auto& result = branch.results[order.progress()];
            if (result && result->done())
                return miss(branch, order);
            if (!result)
                result = childOf(*node, branch);
            node = result.get();
        }
    }

    /// The server took the other side of a race than the one that is still to be searched.
    bool miss(Branch& branch, OrderRun& order)
    {
        if (++branch.misses > mostMisses) {
            branch.results.clear();
            if (std::ranges::none_of(order.replayer().recording().steps, isDeadlockError, &StepRecord::error))
                noteTiming();
        }
        return false;
    }

    void noteTiming()
    {
        m_tester.addGap(Gap::Kind::Timing,
                        say("Some interleavings depend on timing inside the server, and could not be repeated."));
    }

    void addReversals(const std::vector<Event>& events)
    {
        for (const auto& reversal :
             m_prunes ? findReversals(events, m_plan.programs().size()) : std::vector<Reversal>()) {
            auto& node = *m_path.at(reversal.event).first;
            if (std::ranges::any_of(reversal.sessions, [&](std::size_t each) { return node.covers(each); }))
                continue;
            const auto* starter = findIf(reversal.sessions, [&](std::size_t each) { return has(node.free, each); });
            for (const auto session : starter ? std::vector{*starter} : node.free)
                node.alsoTry(session);
        }
    }

    void retire()
    {
        for (auto i = m_path.size(); i-- > 0;) {
            auto& branch = m_path[i].first->branches[m_path[i].second];
            branch.done = std::ranges::all_of(branch.results, [](const auto& result) { return result.second->done(); });
            if (branch.done)
                branch.results.clear();
        }
    }

    static constexpr int mostMisses = 20;

    const Plan& m_plan;
    OrderTester& m_tester;
    bool m_prunes;
    Splits m_splits;
    GapCrossings m_crossings;
    std::minstd_rand m_random;
    Node m_root;
    std::vector<std::pair<Node*, std::size_t>> m_path;
};

void playAsWritten(const Scenario& scenario, OrderTester& tester)
{
    Strings counted;
    for (const auto& step : scenario.steps)
        if (step.pause && step.pause->count > 0)
            counted.push_back(step.sql);
    const auto drive = [](OrderRun& order) {
        order.runAsWritten();
        return true;
    };
    tester.play(drive, counted);
}

} // namespace

Exploration searchOrders(Workbench& bench, const Scenario& scenario, const ExploreOptions& options, SerialRuns& correct,
                         const OrderJudge& judge)
{
    bench.requireContained(scenario);
    const sql::Reach nothing;
    bench.prepare(scenario.setup, correct.timestamp(), &nothing);
    const Plan plan(bench, scenario, options.waitsMatter);
    OrderTester tester(bench, plan, options, correct, judge);
    playAsWritten(scenario, tester);
    std::set<std::string> searched;
    for (auto openings = Search(plan, tester, options.prune).runAfter({}, "");
         !openings.empty() && !tester.sawDeadlock();)
        if (const auto opening = openings.extract(openings.begin()); searched.insert(opening.key()).second)
            openings.merge(Search(plan, tester, options.prune).runAfter(opening.mapped(), opening.key()));
    return tester.finish();
}

} // namespace lockscope
