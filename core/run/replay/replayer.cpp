#include "core/run/replay/replayer.h"

#include "core/run/replay/checks.h"
#include "core/run/replay/counters.h"
#include "core/run/replay/frame_recorder.h"
#include "core/run/replay/headline.h"

namespace lockscope {
namespace {

bool isDebuggers(const Pause& pause)
{
    return !pause.scripted;
}

} // namespace

Replayer::Replayer(Workbench& bench, Scenario scenario, const ReplayOptions& options)
    : m_bench(bench), m_scenario(std::move(scenario)),
      m_driver(bench, m_recording, options.setsResultVariables,
               {[this](Player& player) {
                    if (m_recorder)
                        record(player.number).plan = m_recorder->explain(player, m_driver);
                },
                [notify = options.stillRunning](const Player& player) {
                    if (notify)
                        notify(player.number);
                },
                options.cancelRunning, options.frames}),
      m_listsLocks(options.listsLocks)
{
    for (const auto& step : m_scenario.steps)
        addRecord(step);
    for (const auto& check : m_scenario.checks)
        bench.requireContained(check.sql, check.line);
    // A search has chosen that already, for all of its runs.
    const auto differences = options.frames ? bench.standInFor(m_scenario.server).assumed() : Strings();
    bench.prepare(m_scenario.setup, options.timestamp, options.changes);
    m_recording.title = m_scenario.title;
    m_recording.server = bench.capabilities().version.name();
    m_recording.catalog = bench.catalog();
    m_recording.warnings = bench.capabilities().limits();
    for (const auto& difference : differences)
        m_recording.warnings.push_back(say("Assumed: {}", difference));
    prepareCounting(options);
    if (options.frames) {
        m_recording.scenario = writeScenario(m_scenario);
        m_recorder = std::make_unique<FrameRecorder>(bench, m_recording);
        m_recorder->record({.headline = m_scenario.setup.empty()
                                            ? say("The database is empty. Nobody holds a lock yet.")
                                            : say("The tables are set up. Nobody holds a lock yet.")},
                           {}, m_driver, {});
    }
}

Replayer::~Replayer() = default;

void Replayer::prepareCounting(const ReplayOptions& options)
{
    m_counted = options.counted;
    bool scripted = false;
    for (const auto& step : m_scenario.steps) {
        const bool counts = step.pause && step.pause->count > 0;
        if (counts || (options.stepsInto && needsCounting(sql::analyze(step.sql), reachOf(step, *m_recording.catalog))))
            addOnce(m_counted, step.sql);
        scripted |= counts;
    }
    if (!m_counted.empty())
        m_countingProblem = installCounters(m_bench, m_counted).value_or("");
    if (scripted && !m_countingProblem.empty())
        m_recording.warnings.push_back(
            say("No statement can pause before a row or a statement: {}.", m_countingProblem));
}

void Replayer::addRecord(const Step& step)
{
    m_bench.requireContained(step.sql, step.line);
    m_bench.requireContained("DO " + step.condition, step.line);
    if (step.usesResultVariables())
        m_driver.setResultVariables();
    addOnce(m_recording.sessions, step.session);
    m_recording.steps.push_back({static_cast<int>(m_recording.steps.size()) + 1, step.session, step.sql, step.condition,
                                 step.pause ? step.pause->text() : "", step.note});
}

bool Replayer::canGo(std::size_t position) const
{
    const auto& step = m_scenario.steps[position];
    if (!step.isResume())
        return !m_driver.find(step.session) || !m_driver.find(step.session)->busy();
    while (position-- > 0)
        if (const auto& earlier = m_scenario.steps[position]; earlier.session == step.session && earlier.pause)
            return m_recording.steps[position].status != StepStatus::Unsent;
    return true;
}

int Replayer::nextStep() const
{
    // A search plays tens of thousands of steps, and all but the newest have been sent.
    const auto unsent = m_scenario.steps.size() - std::min(m_history.size(), m_scenario.steps.size());
    const bool onlyLast = unsent == 1 && m_recording.steps.back().status == StepStatus::Unsent;
    for (auto i = onlyLast ? m_scenario.steps.size() - 1 : 0; i < m_scenario.steps.size() && !m_recording.finished; ++i)
        if (m_recording.steps[i].status == StepStatus::Unsent && canGo(i))
            return static_cast<int>(i) + 1;
    return 0;
}

const Player* Replayer::stopped() const
{
    return findIf(m_driver.players(), [](const Player& player) {
        return player.paused() && std::ranges::any_of(player.pauses, [&](const Pause& pause) {
                   return isDebuggers(pause) && pause.stops(*player.awaited);
               });
    });
}

void Replayer::step()
{
    if (stopped())
        leaveStops(true);
    else if (const int number = nextStep(); number > 0)
        send(number, {});
    else if (!m_recording.finished && !waitOutTimeout())
        finish();
}

void Replayer::run()
{
    while (!m_recording.finished)
        step();
}

Recording replayOf(Workbench& bench, const Scenario& scenario, const ReplayOptions& options)
{
    Replayer replayer(bench, scenario, options);
    replayer.run();
    return replayer.recording();
}

std::vector<Row> Replayer::runAside(const std::string& session, const std::string& statement)
{
    return m_driver.player(session).connection->query(statement);
}

void Replayer::play(Step step, const std::vector<PausePoint>& stops)
{
    addRecord(step);
    m_scenario.steps.push_back(std::move(step));
    if (m_recorder)
        m_recording.scenario = writeScenario(m_scenario);
    if (const int number = nextStep(); number == std::ssize(m_scenario.steps))
        send(number, stops);
}

void Replayer::stepInto(const std::vector<PausePoint>& stops)
{
    if (const int number = nextStep(); number > 0 && !stopped())
        send(number, stops);
    else
        step();
}

void Replayer::nextStop()
{
    leaveStops(false);
}

void Replayer::leaveStops(bool all)
{
    auto& player = m_driver.player(stopped()->name);
    m_driver.release(player, [&](const Pause& pause) {
        return isDebuggers(pause) && (pause.stops(*player.awaited) || (all && !has(m_breakpoints, pause.point)));
    });
    conclude(MomentKind::InsideStep, player.number);
}

void Replayer::send(int number, std::vector<PausePoint> stops)
{
    const auto& step = m_scenario.steps[static_cast<std::size_t>(number) - 1];
    m_history.push_back(number);
    record(number).sentAt = m_recording.size();
    if (step.isResume())
        return resume(step, number, stops);
    if (const auto reach = m_breakpoints.empty() ? sql::Reach() : reachOf(step, *m_recording.catalog); reach.locksRows)
        std::ranges::copy_if(m_breakpoints, std::back_inserter(stops),
                             [&](const PausePoint& point) { return reach.tables.contains(point.table); });
    m_driver.send(step, number, std::move(stops));
    conclude(MomentKind::Step, number);
}

void Replayer::resume(const Step& step, int number, const std::vector<PausePoint>& stops)
{
    auto& player = m_driver.player(step.session);
    const auto rested = player.paused() ? player.awaited->resource() : "";
    if (player.busy())
        m_driver.addStops(player, stops);
    // A pause step that is still in its condition must not place its pause afterwards.
    player.step.pause.reset();
    m_driver.release(player, [](const Pause& pause) { return pause.scripted; });
    record(number).status = StepStatus::Done;
    conclude(MomentKind::Step, number);
    if (player.blocked() && player.awaited->resource() == rested)
        m_recording.warnings.push_back(say("Step {}: {} did not get the record at which it paused, since another "
                                           "session holds it or was served first.",
                                           number, player.name));
}

bool Replayer::waitOutTimeout()
{
    if (std::ranges::none_of(m_driver.players(), &Player::willTimeOut))
        return false;
    m_driver.awaitTimeout();
    m_timedOut = true;
    conclude(MomentKind::Timeout, 0);
    return true;
}

Snapshot Replayer::settle()
{
    auto snapshot = m_driver.settle(m_recorder || m_listsLocks);
    // The debugger's stops must not outlast the stepping: they would hold up the other sessions.
    bool released = false;
    for (auto& player : m_driver.players()) {
        if (&player != stopped() && std::ranges::any_of(player.pauses, isDebuggers)) {
            m_driver.release(player, isDebuggers);
            released = true;
        }
    }
    return released ? m_driver.settle(m_recorder || m_listsLocks) : snapshot;
}

void Replayer::conclude(MomentKind kind, int number)
{
    auto snapshot = settle();
    if (const auto* player = stopped(); player && player->number == m_stepThatStopsWrites)
        for (auto& lock : snapshot.locks)
            if (lock.session == player->name && lock.granted && lock.mode == "SHARED_UPGRADABLE")
                std::tie(lock.mode, lock.inferred) = std::pair("SHARED_NO_WRITE", true);
    const auto ended = m_driver.takeEnded();
    m_snapshot = m_recorder ? Snapshot{.waits = snapshot.waits} : std::exchange(snapshot, {});
    const auto changesDefinitions = [](const Player& player) { return player.statement.verb == sql::Verb::Ddl; };
    m_catalogOutdated |= std::ranges::any_of(
        m_driver.players(), [&](const Player& player) { return player.moved && changesDefinitions(player); });
    if (m_catalogOutdated && std::ranges::none_of(m_driver.players(), [&](const Player& player) {
            return player.busy() && changesDefinitions(player);
        })) {
        m_recording.catalog = m_bench.catalog(true);
        m_catalogOutdated = false;
    }
    const auto* sender = number > 0 ? m_driver.find(record(number).session) : nullptr;
    const bool inside = sender && sender == stopped();
    if (m_recorder) {
        Moment moment{inside                           ? MomentKind::InsideStep
                      : kind == MomentKind::InsideStep ? MomentKind::Step
                                                       : kind,
                      number > 0      ? number
                      : ended.empty() ? 0
                                      : ended.front(),
                      -1, headlineOf(number, ended, snapshot, m_recording, m_driver)};
        m_recorder->record(std::move(moment), std::move(snapshot), m_driver, ended);
    }
    const int now = m_recording.size() - 1;
    for (const int each : ended)
        record(each).endedAt = now;
    if (sender && !record(number).isResume() && !inside && record(number).settledAt < 0)
        record(number).blocked = sender->blocked();
    if (sender && (record(number).isResume() || !inside) && record(number).settledAt < 0)
        record(number).settledAt = now;
    if (sender && record(number).isResume())
        record(number).endedAt = now;
    for (auto& player : m_driver.players())
        player.moved = false;
}

void Replayer::finish()
{
    Strings sentences;
    for (const auto& player : m_driver.players()) {
        if (player.blocked())
            sentences.push_back(say("{} still waited for {} in step {}.", player.name,
                                    blockersOf(player.name, m_snapshot.waits), player.number));
        else if (player.paused())
            sentences.push_back(say("{} was never resumed in step {}.", player.name, player.number));
    }
    m_recording.warnings.insert(m_recording.warnings.end(), sentences.begin(), sentences.end());
    m_driver.close(m_snapshot.waits);
    m_recording.checks = runChecks(m_bench, m_scenario.checks);
    m_recording.finished = true;
    if (!m_recorder)
        return;
    sentences.insert(sentences.begin(), say("The sessions have ended."));
    for (const auto& check : m_recording.checks)
        if (!check.passed)
            sentences.push_back(say("The check '{}' fails.", check.name));
    if (!m_recording.checks.empty() && std::ranges::all_of(m_recording.checks, &CheckResult::passed))
        sentences.push_back(say("Every check passes."));
    m_recorder->record({.kind = MomentKind::End, .headline = join(sentences, " ")}, {}, m_driver, {});
}

} // namespace lockscope
