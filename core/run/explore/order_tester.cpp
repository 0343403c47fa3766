#include "core/run/explore/order_tester.h"

namespace lockscope {
namespace {

Scenario withoutSkipped(Scenario played, const Recording& replay)
{
    std::size_t position = 0;
    std::erase_if(played.steps, [&](const Step& step) {
        return replay.steps[position++].status == StepStatus::Skipped && !step.pause &&
               !sql::analyzeExpression(step.condition).nested;
    });
    return played;
}

} // namespace

OrderTester::OrderTester(Workbench& bench, const Plan& plan, const ExploreOptions& options, SerialRuns& correct,
                         const OrderJudge& judge)
    : m_bench(bench), m_plan(plan), m_options(options), m_correct(correct), m_judge(judge)
{
}

bool OrderTester::play(const std::function<bool(OrderRun&)>& drive, const Strings& counted)
{
    std::optional<OrderRun> order(std::in_place, m_bench, m_plan, m_correct.timestamp(), counted);
    const bool reachedEnd = drive(*order);
    order->replayer().finish();
    const auto played = order->replayer().scenario();
    const auto replay = order->replayer().recording();
    const bool timedOut = order->replayer().timedOut();
    m_lockedGaps.insert(order->lockedGaps().begin(), order->lockedGaps().end());
    order.reset();
    ++m_result.orders;
    noteFailures(replay);
    const bool deadlocked = reachedEnd && classify(played, replay, timedOut);
    if (m_options.progress)
        m_options.progress(m_result);
    return deadlocked;
}

void OrderTester::tryOut(const std::function<void(OrderRun&)>& drive, const Strings& counted)
{
    ++m_result.sideRuns;
    OrderRun order(m_bench, m_plan, m_correct.timestamp(), counted);
    drive(order);
    order.replayer().abandon();
}

bool OrderTester::mustStop()
{
    if (!m_cutShort && !m_dismissed &&
        (m_result.orders >= m_options.mostOrders || std::chrono::steady_clock::now() > m_deadline)) {
        addGap(Gap::Kind::Budget,
               say("The search ran out of time after {} interleavings. --budget gives it more.", m_result.orders));
        m_cutShort = true;
    }
    if (m_dismissed && !std::exchange(m_cutShort, true))
        addGap(Gap::Kind::Budget, say("The search ended at its first result."));
    return m_cutShort;
}

void OrderTester::noteFailures(const Recording& replay)
{
    const auto& programs = m_plan.programs();
    for (std::size_t session = 0; session < programs.size(); ++session) {
        std::size_t position = 0;
        for (const auto& step : replay.steps) {
            if (step.session != programs[session].session || step.isResume())
                continue;
            if (isConflictError(step.error))
                break;
            if (step.status == StepStatus::Done) {
                auto& results = m_steps[{session, position}];
                results.succeeded |= step.error == 0;
                if (step.error != 0 && !results.failure)
                    results.failure = step;
            }
            ++position;
        }
    }
}

bool OrderTester::classify(const Scenario& played, const Recording& replay, bool timedOut)
{
    Outcome outcome{.timeout = timedOut, .orders = 1, .scenario = withoutSkipped(played, replay)};
    for (const auto& step : replay.steps) {
        outcome.deadlock |= isDeadlockError(step.error);
        outcome.timeout |= isTimeoutError(step.error);
        outcome.conflict |= isSnapshotError(step.error);
        outcome.stuck |= step.status == StepStatus::Waiting;
    }
    for (const auto& check : replay.checks)
        if (!check.passed)
            outcome.failedChecks.push_back(check.name);
    if (!outcome.deadlock && !outcome.timeout && !outcome.stuck && !outcome.conflict) {
        const auto correct = m_correct.gives(readFinalData(m_bench), m_deadline);
        outcome.anomaly = correct == false;
        if (!correct)
            addGap(Gap::Kind::Comparison, say("The final data could not be compared with the results of running the "
                                              "sessions one after another."));
    }
    m_dismissed |= m_judge && !m_judge(outcome, played, replay);
    const bool deadlocked = outcome.deadlock;
    auto* known = findIf(m_result.outcomes, [&](const Outcome& each) { return each.summary() == outcome.summary(); });
    if (!known)
        m_result.outcomes.push_back(std::move(outcome));
    else if (++known->orders; outcome.scenario.steps.size() < known->scenario.steps.size())
        known->scenario = std::move(outcome.scenario);
    return deadlocked;
}

void OrderTester::reportFailures()
{
    const auto& scenario = m_plan.scenario();
    for (const auto& [place, results] : m_steps) {
        const auto& failure = results.failure;
        if (!failure || scenario.expects(failure->error) || m_correct.scenario().expects(failure->error))
            continue;
        if (results.succeeded) {
            m_result.coverage.add(
                Assumption::Kind::Reading,
                say("“{}” of {} fails with error {} in some interleavings, and its session goes on after that.",
                    elide(squeeze(failure->sql), 80), failure->session, failure->error));
            continue;
        }
        // A duplicate key is found under a lock, which the transaction keeps. That lock was tested like any other.
        if (failure->error == duplicateKeyError) {
            m_result.coverage.add(
                Assumption::Kind::Reading,
                say("“{}” of {} always meets a duplicate key, and its session goes on after that error.",
                    elide(squeeze(failure->sql), 80), failure->session));
            continue;
        }
        const auto problem =
            say("“{}” of {} fails in every interleaving that ran, so its locks are untested: {} (error {})",
                elide(squeeze(failure->sql), 80), failure->session, failure->errorMessage, failure->error);
        addGap(Gap::Kind::FailingStep, problem);
    }
}

void OrderTester::reportRandomValues()
{
    const auto& generated = m_correct.generated();
    if (const auto caveat = generated.caveat(); !caveat.empty())
        m_result.coverage.add(Assumption::Kind::Reading, caveat);
    for (const auto& [name, indexName] : m_lockedGaps) {
        const auto* table = m_plan.catalog().table(name);
        const auto* index = table ? table->index(indexName) : nullptr;
        const auto use = m_plan.changes().tables.find(name);
        if (!index || use == m_plan.changes().tables.end() || !use->second.addsEntries())
            continue;
        for (const auto& column : index->columns())
            if (generated.isRandom(name, column))
                m_result.coverage.add(
                    Assumption::Kind::Guess,
                    say("No random value of {}.{} falls into a locked gap that those of these runs missed.", name,
                        column));
    }
}

Exploration OrderTester::finish()
{
    reportFailures();
    reportRandomValues();
    m_result.sideRuns += 1 + m_correct.runs() - m_serialRunsBefore;
    return std::move(m_result);
}

} // namespace lockscope
