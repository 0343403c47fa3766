#include "core/explore/search.h"

#include "core/explore/order_run.h"
#include "core/explore/pause_finder.h"

/// A depth-first search that starts each path from fresh tables. It prunes with sleep sets: once the orders that
/// begin with a step are done, that step is not tried first again until something that conflicts with it has run.
namespace lockscope {
namespace {

struct Node;

struct Branch {
    Move move;
    Footprint touched;
    /// By where the move led. There are several when the server has a race, as between two waiters that it wakes.
    std::map<std::string, std::unique_ptr<Node>> results;
    int misses = 0;
    bool done = false;
};

struct Node {
    bool visited = false;
    std::vector<Branch> branches;
    std::vector<std::pair<std::size_t, Footprint>> asleep;

    bool done() const { return visited && std::ranges::all_of(branches, &Branch::done); }
};

/// Two steps that could go next at a node, to be looked into once the bench is free.
struct Meeting {
    Node* node;
    Scenario before;
    std::string state;
    std::size_t first;
    std::size_t second;
    const PlannedStep* firstStep;
    const PlannedStep* secondStep;
};

Scenario withoutSkipped(Scenario played, const Recording& replay)
{
    std::size_t position = 0;
    std::erase_if(played.steps, [&](const Step& step) {
        return replay.steps[position++].status == StepStatus::Skipped && !step.pause &&
               !sql::mentions(step.condition, {"SELECT"});
    });
    return played;
}

/// The scenario expects the error, or changes its tables so that the error depends on the order.
bool mayFail(const Scenario& scenario, int error)
{
    return std::ranges::any_of(scenario.steps, [&](const Step& step) {
        return sql::analyze(step.sql).verb == sql::Verb::Ddl ||
               findIf(step.expectations, [&](const Expectation& each) { return each.error == error; });
    });
}

class Search {
public:
    Search(Workbench& bench, const Scenario& scenario, const ExploreOptions& options, SerialRuns& correct,
           const OrderJudge& judge)
        : m_bench(bench), m_scenario(scenario), m_options(options), m_correct(correct), m_judge(judge), m_pauses(bench)
    {
    }

    Exploration run()
    {

        const int serialRunsBefore = m_correct.runs();
        m_bench.prepare(m_scenario.setup);
        m_programs = planSessions(m_scenario, *m_bench.catalog(), m_bench.capabilities());
        runOrder([](OrderRun& order) {
            order.runAsWritten();
            return true;
        });
        while (!m_root.done() && !m_ended) {
            if (m_result.orders >= m_options.mostOrders || std::chrono::steady_clock::now() > m_deadline) {
                m_result.gaps.push_back(say("The search reached its budget after {} orders.", m_result.orders));
                break;
            }
            runOrder([this](OrderRun& order) { return descend(order); });
            addPauses();
            retire(m_path);
        }
        m_result.complete = m_root.done() && m_result.gaps.empty();
        m_result.sideRuns = 1 + m_pauses.runs() + m_correct.runs() - serialRunsBefore;
        return std::move(m_result);
    }

private:
    using Path = std::vector<std::pair<Node*, std::size_t>>;

    void runOrder(const std::function<bool(OrderRun&)>& drive)
    {
        std::optional<OrderRun> order(std::in_place, m_bench, m_scenario, m_programs, m_correct.timestamp());
        const bool reachedEnd = drive(*order);
        order->replayer().finish();
        const auto played = order->replayer().scenario();
        const auto replay = order->replayer().recording();
        order.reset();
        ++m_result.orders;
        if (reachedEnd)
            classify(played, replay);
        if (m_options.progress)
            m_options.progress(m_result);
    }

    void classify(const Scenario& played, const Recording& replay)
    {
        Outcome outcome{.orders = 1, .scenario = withoutSkipped(played, replay)};
        for (const auto& step : replay.steps) {
            outcome.deadlock |= isDeadlockError(step.error);
            outcome.timeout |= step.error == lockTimeoutError;
            outcome.stuck |= step.status == StepStatus::Waiting;
            if (isMistake(step.error) && !mayFail(m_scenario, step.error))
                addOnce(m_result.gaps, say("A statement of {} cannot run, so its locks are in no order: {}",
                                           step.session, step.errorMessage));
        }
        for (const auto& check : replay.checks)
            if (!check.passed)
                outcome.failedChecks.push_back(check.name);
        if (!outcome.deadlock && !outcome.timeout && !outcome.stuck) {
            const auto correct = m_correct.gives(readFinalData(m_bench), m_deadline);
            outcome.anomaly = correct == false;
            if (!correct)
                addOnce(m_result.gaps,
                        say("The final data could not be compared with every one-after-another run of the sessions."));
        }
        m_ended = m_judge && !m_judge(outcome, played, replay);
        auto* known =
            findIf(m_result.outcomes, [&](const Outcome& each) { return each.summary() == outcome.summary(); });
        if (!known)
            return m_result.outcomes.push_back(std::move(outcome));
        ++known->orders;
        if (outcome.scenario.steps.size() < known->scenario.steps.size())
            known->scenario = std::move(outcome.scenario);
    }

    void expand(Node& node, OrderRun& order, const std::vector<std::size_t>& free)
    {
        node.visited = true;
        const auto isLocal = [&](std::size_t session) {
            const auto& next = order.nextOf(session);
            const auto* player = order.replayer().stage().find(next.step.session);
            return next.footprint.empty() && (!next.releases || !player || !player->inTransaction);
        };
        // A step that touches nothing shared can go at once, and no other choice needs trying.
        if (const auto* local = m_options.prune ? findIf(free, isLocal) : nullptr)
            return node.branches.push_back({{*local}});
        for (const auto session : free) {
            if (!findIf(node.asleep, [&](const auto& sleeper) { return sleeper.first == session; }))
                node.branches.push_back({{session}});
            for (const auto other : free)
                if (session < other && PauseFinder::mayCross(order.nextOf(session), order.nextOf(other)))
                    m_meetings.push_back({&node, order.replayer().scenario(), order.state(), session, other,
                                          &order.nextOf(session), &order.nextOf(other)});
        }
    }

    std::unique_ptr<Node> childOf(const Node& node, const Branch& taken) const
    {
        auto child = std::make_unique<Node>();
        if (!m_options.prune)
            return child;
        child->asleep = node.asleep;
        for (const auto& earlier : node.branches)
            if (earlier.done && !earlier.move.pause)
                child->asleep.emplace_back(earlier.move.session, earlier.touched);
        std::erase_if(child->asleep, [&](const auto& sleeper) {
            return sleeper.first == taken.move.session || sleeper.second.conflictsWith(taken.touched);
        });
        return child;
    }

    /// Gives false when the rest of the order would only repeat others.
    bool descend(OrderRun& order)
    {
        m_path.clear();
        for (auto* node = &m_root;;) {
            const auto free = order.freeSessions();
            if (!node->visited)
                expand(*node, order, free);
            const auto position = static_cast<std::size_t>(std::ranges::find(node->branches, false, &Branch::done) -
                                                           node->branches.begin());
            if (position == node->branches.size())
                return free.empty();
            auto& branch = node->branches[position];
            m_path.emplace_back(node, position);
            if (!has(free, branch.move.session) || (branch.move.pause && !has(free, branch.move.partner)))
                return miss(branch, order);
            branch.touched.add(order.make(branch.move));
            auto& result = branch.results[order.progress()];
            if (result && result->done())
                return miss(branch, order);
            if (!result)
                result = childOf(*node, branch);
            // It turned out to be skipped, so nothing can depend on when it goes.
            if (m_options.prune && branch.touched.empty())
                node->branches.resize(position + 1);
            node = result.get();
        }
    }

    /// The server took the other side of a race than the one that is still to be searched.
    bool miss(Branch& branch, OrderRun& order)
    {
        constexpr int mostMisses = 20;
        if (++branch.misses > mostMisses) {
            branch.results.clear();
            if (std::ranges::none_of(order.replayer().recording().steps, isDeadlockError, &StepRecord::error))
                addOnce(m_result.gaps,
                        say("Some orders depend on a race inside the server, and could not be brought about again."));
        }
        return false;
    }

    void addPauses()
    {
        for (const auto& meeting : std::exchange(m_meetings, {})) {
            const auto& crossing =
                m_pauses.find(meeting.before, meeting.state, *meeting.firstStep, *meeting.secondStep);
            if (crossing.inFirst)
                meeting.node->branches.push_back({{meeting.first, crossing.inFirst, meeting.second}});
            if (crossing.inSecond)
                meeting.node->branches.push_back({{meeting.second, crossing.inSecond, meeting.first}});
            if (!crossing.problem.empty())
                addOnce(m_result.gaps, crossing.problem);
        }
    }

    static void retire(const Path& path)
    {
        for (auto i = path.size(); i-- > 0;) {
            auto& branch = path[i].first->branches[path[i].second];
            branch.done = std::ranges::all_of(branch.results, [](const auto& result) { return result.second->done(); });
            if (branch.done)
                branch.results.clear();
        }
    }

    Workbench& m_bench;
    const Scenario& m_scenario;
    const ExploreOptions& m_options;
    SerialRuns& m_correct;
    const OrderJudge& m_judge;
    PauseFinder m_pauses;
    SerialRuns::Deadline m_deadline = std::chrono::steady_clock::now() + m_options.budget;
    std::vector<Program> m_programs;
    Node m_root;
    Path m_path;
    std::vector<Meeting> m_meetings;
    Exploration m_result;
    bool m_ended = false;
};

} // namespace

Exploration searchOrders(Workbench& bench, const Scenario& scenario, const ExploreOptions& options, SerialRuns& correct,
                         const OrderJudge& judge)
{
    return Search(bench, scenario, options, correct, judge).run();
}

} // namespace lockscope
