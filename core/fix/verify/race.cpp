#include "core/fix/verify/race.h"

#include "core/run/replay/checks.h"
#include "core/run/replay/session_driver.h"

#include <random>

namespace lockscope {
namespace {

using Clock = std::chrono::steady_clock;

/// Sends each session's next step the moment that its last one has ended. A session stops at a conflict, and rolls
/// back.
class Round {
public:
    Round(Workbench& bench, const Scenario& scenario, const Strings& sessions)
        : m_recording{.catalog = bench.catalog()}, m_driver(bench, m_recording, scenario.usesResultVariables(), {})
    {
        for (const auto& session : sessions) {
            auto& steps = m_remaining.emplace_back(&m_driver.player(session), std::deque<Step>()).second;
            for (const auto& step : scenario.steps)
                if (step.session == session && !step.isResume())
                    steps.push_back({.session = session, .sql = step.sql, .condition = step.condition});
        }
    }

    /// Gives false if some session would have waited for ever.
    bool run()
    {
        for (sendNext(); std::ranges::any_of(m_driver.players(), &Player::busy); sendNext()) {
            if (m_driver.awaitEnd())
                continue;
            const auto waits = m_driver.settle(false).waits;
            if (m_driver.anyEnded())
                continue;
            if (std::ranges::none_of(m_driver.players(), &Player::willTimeOut)) {
                m_driver.close(waits);
                return false;
            }
            m_driver.awaitTimeout();
        }
        return true;
    }

    void close() { m_driver.close({}); }
    const std::vector<StepRecord>& steps() const { return m_recording.steps; }

private:
    void sendNext()
    {
        const auto ended = m_driver.takeEnded();
        for (auto& [player, steps] : m_remaining) {
            if (has(ended, player->number) && isConflictError(m_recording.step(player->number)->error))
                steps = {{.session = player->name, .sql = "ROLLBACK"}};
            if (player->busy() || steps.empty())
                continue;
            const int number = static_cast<int>(m_recording.steps.size()) + 1;
            m_recording.steps.push_back({number, player->name, steps.front().sql});
            m_driver.send(steps.front(), number, {});
            steps.pop_front();
        }
    }

    Recording m_recording;
    SessionDriver m_driver;
    std::vector<std::pair<Player*, std::deque<Step>>> m_remaining;
};

} // namespace

RaceResult race(Workbench& bench, const Scenario& scenario, const RaceOptions& options)
{
    bench.requireContained(scenario);
    RaceResult result{.coverage = bench.standInFor(scenario.server)};
    const auto catalog = bench.catalogOf(scenario.setup, 0);
    const auto changes = reachOf(scenario, *catalog);
    auto sessions = scenario.sessions();
    std::mt19937 random(static_cast<unsigned>(scenario.steps.size()));
    std::chrono::duration<double> racing{};
    for (const auto start = Clock::now();
         options.duration ? Clock::now() - start < *options.duration : result.rounds < options.rounds;) {
        bench.prepare(scenario.setup, 0, &changes);
        std::ranges::shuffle(sessions, random);
        Round round(bench, scenario, sessions);
        const auto began = Clock::now();
        const bool ended = round.run();
        racing += Clock::now() - began;
        round.close();

        const auto errors = mapped(round.steps(), &StepRecord::error);
        for (const int error : errors)
            if (error != 0)
                ++result.errors[error];
        ++result.rounds;
        result.deadlocks += std::ranges::any_of(errors, isDeadlockError) ? 1 : 0;
        result.timeouts += !ended || has(errors, lockTimeoutError) ? 1 : 0;
        result.failedChecks += std::ranges::all_of(runChecks(bench, scenario.checks), &CheckResult::passed) ? 0 : 1;
        result.perSecond = result.rounds / racing.count();
        if (options.progress)
            options.progress(result);
    }
    for (const auto& [error, count] : result.errors)
        if (count >= result.rounds && !isConflictError(error) && !scenario.expects(error) && error != duplicateKeyError)
            result.coverage.add(
                Gap::Kind::FailingStep,
                say("A statement failed in every round, so its locks were not raced. `lockscope replay` names it."));
    return result;
}

void noteRace(Fix& fix, const RaceResult& result)
{
    fix.race = result;
    if (const int broken = fix.race->deadlocks + fix.race->timeouts + fix.race->failedChecks;
        broken > 0 && passed(fix.verdict)) {
        fix.verdict = Verdict::Refuted;
        fix.reason = say("The search found no bad order, but raced freely it went wrong {} times in {} rounds.", broken,
                         fix.race->rounds);
    }
}

} // namespace lockscope
