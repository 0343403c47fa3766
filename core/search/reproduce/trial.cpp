#include "core/search/reproduce/trial.h"

#include "core/input/report/key_decoder.h"
#include "core/run/replay/replayer.h"
#include "core/sql/fingerprint.h"
#include "core/sql/program.h"
#include "core/sql/statement.h"

#include <condition_variable>

namespace lockscope::reproduction {
namespace {

/// Lets the waiters run to their end instead of killing them: MySQL 5.7.20 spins on a killed foreign key check.
void rollBack(SessionDriver& driver)
{
    while (findIf(driver.players(), [](const Player& each) { return each.busy(); })) {
        auto* free = findIf(driver.players(), [](const Player& each) { return !each.busy() && each.connection; });
        if (!free)
            break;
        free->connection.reset();
        driver.settle(false);
    }
    driver.close({});
}

/// A procedure can commit.
bool calls(const Member& member)
{
    return member.statement.verb == sql::Verb::Call || findIf(member.earlier, [](const trace::Statement& each) {
               return sql::analyze(each.sql).verb == sql::Verb::Call;
           });
}

bool mayCommit(const Member& member)
{
    return member.reported.logged.autocommit || calls(member);
}

} // namespace

Trials::Trials(Workbench& bench, const KnownFacts& evidence, const ReproduceOptions& options)
    : m_bench(bench), m_evidence(evidence), m_options(options),
      // A statement that sleeps, or is very slow, must not outlast the budget.
      m_alarm([this](const std::stop_token& done) {
          using namespace std::chrono_literals;
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any never;
          for (auto next = m_start + m_options.budget + 1s; !done.stop_requested(); next += 100ms) {
              never.wait_until(lock, done, next, [] { return false; });
              m_cancelRunning = true;
          }
      })
{
}

void Trials::begin()
{
    throwIfStopped(m_bench.stop());
    const double fraction =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start) / m_options.budget;
    if (fraction >= 1)
        throw OutOfTime();
    ++m_attempts;
    if (m_options.progress)
        m_options.progress({fraction, m_attempts});
}

void Trials::enter(const DataGuess& dataGuess)
{
    begin();
    auto texts = dataGuess.setup(m_evidence);
    if (texts == m_standingSetup)
        return;
    m_standingSetup.clear();
    m_bench.prepare(mapped(texts, [](const std::string& sql) { return SetupStatement{sql}; }));
    m_standingSetup = std::move(texts);
}

bool Trials::play(SessionDriver& driver, Recording& recording, const std::vector<Step>& steps)
{
    recording.catalog = std::shared_ptr<const Catalog>(std::shared_ptr<void>(), &m_evidence.catalog);
    for (const auto& step : steps) {
        auto& player = driver.player(step.session);
        if (step.isResume()) {
            driver.release(player, [](const Pause&) { return true; });
        } else if (player.busy()) {
            return false;
        } else {
            m_bench.requireContained(step.sql, 1);
            recording.steps.push_back({static_cast<int>(recording.steps.size()) + 1, step.session, step.sql});
            // MySQL 5.7 shows the waits of a transaction that has only read much later, unless it is told to write.
            driver.send(step.sql == "BEGIN" ? Step{step.session, "START TRANSACTION READ WRITE"} : step,
                        recording.steps.back().number, {});
        }
        driver.settle(false);
        for (auto& each : driver.players())
            each.moved = false;
    }
    return true;
}

Strings Trials::connectionsOf(const SessionDriver& driver) const
{
    Strings connections;
    for (std::size_t i = 0; i < m_evidence.members.size(); ++i)
        connections.push_back(driver.find(sessionName(i)) ? driver.find(sessionName(i))->id : "");
    return connections;
}

Outcome Trials::judge(const Recording& recording, const Strings& connections)
{
    if (!findIf(recording.steps, [](const StepRecord& step) { return step.error == deadlockError; }))
        return {};
    Outcome outcome{.report = m_bench.locks().latestDeadlock()};
    if (!outcome.report)
        return {};
    decodeKeys(*outcome.report, m_evidence.catalog);
    auto& transactions = outcome.report->transactions;
    if (!findIf(transactions,
                [&](const Transaction& each) { return each.waits && each.waits->schema == m_bench.schema(); }))
        return {};
    std::vector<const Transaction*> found;
    for (std::size_t i = 0; i < connections.size(); ++i) {
        // The server may cut the statement, as it may have cut the original.
        const auto& member = m_evidence.members[i];
        const auto statement = squeeze(member.statement.text);
        found.push_back(findIf(transactions, [&](const Transaction& each) {
            return std::to_string(each.thread) == connections[i] &&
                   (member.waitsInside
                        ? sql::fingerprint(each.sql) == sql::fingerprint(member.reported.sql) ||
                              sql::hasProgramVariable(member.reported.sql) || sql::hasProgramVariable(each.sql)
                    : each.sqlCut ? statement.starts_with(squeeze(each.sql))
                                  : statement == squeeze(each.sql));
        }));
    }
    outcome.likeness = compare(m_evidence, found);
    outcome.likeness.matches &= transactions.size() == found.size();
    return outcome;
}

Outcome Trials::run(const Plan& plan)
{
    // A pause that counts has to be prepared before any transaction is open.
    if (findIf(plan.pauses, [](const PausePoint& pause) { return pause.count > 0; }))
        return replay(plan);
    enter(plan.dataGuess);
    Recording recording;
    SessionDriver driver(m_bench, recording, false, {.cancelRunning = &m_cancelRunning});
    const bool sent = play(driver, recording, plan.steps(m_evidence));
    auto outcome = sent ? judge(recording, connectionsOf(driver)) : Outcome{.blockedEarly = true};
    rollBack(driver);
    if (plan.outsiderCommits || findIf(m_evidence.members, mayCommit))
        m_standingSetup.clear();
    return outcome;
}

std::optional<Lock> Trials::waitBehind(const DataGuess& dataGuess, const Strings& statements, std::size_t waiter)
{
    enter(dataGuess);
    std::vector<Step> steps;
    for (const auto* session : {"holder", "waiter"}) {
        for (const auto& setting : settingsOf(m_evidence.members[waiter], dataGuess).statements())
            steps.push_back({session, setting});
        steps.push_back({session, "BEGIN"});
    }
    for (const auto& statement : statements)
        steps.push_back({"holder", statement});
    steps.push_back({"waiter", m_evidence.members[waiter].statement.text});
    Recording recording;
    SessionDriver driver(m_bench, recording, false, {.cancelRunning = &m_cancelRunning});
    play(driver, recording, steps);
    auto awaited = driver.player("waiter").awaited;
    // A guess that fails is no likely part of anybody's code.
    if (findIf(recording.steps, [](const StepRecord& step) { return step.session == "holder" && step.error != 0; }))
        awaited.reset();
    noteResult(waiter, recording.steps.back());
    if (findIf(m_evidence.members, calls))
        m_standingSetup.clear();
    rollBack(driver);
    return awaited;
}

void Trials::noteResult(std::size_t member, const StepRecord& step)
{
    if (step.error == 0 || step.error == duplicateKeyError)
        m_errors[member].clear();
    else
        m_errors.try_emplace(member, step.errorMessage);
}

Strings Trials::failures() const
{
    Strings sentences;
    for (const auto& [member, message] : m_errors)
        if (!message.empty())
            sentences.push_back(
                say("The statement of {} does not run on these tables: {}", sessionName(member), message));
    return sentences;
}

Scenario Trials::scenarioOf(const Plan& plan) const
{
    auto scenario = plan.scenario(m_evidence);
    const auto& level = m_bench.capabilities().isolation;
    if (plan.dataGuess.isolation.empty() && (m_evidence.anyKnown() || !contains(upper(level), "REPEATABLE")))
        scenario.description = say("It ran at this server's default isolation level, {}.", level);
    return scenario;
}

Outcome Trials::replay(const Plan& plan)
{
    begin();
    m_standingSetup.clear();
    Replayer replayer(m_bench, scenarioOf(plan), {.frames = false, .cancelRunning = &m_cancelRunning});
    const auto count = plan.steps(m_evidence).size();
    while (replayer.nextStep() > 0 && replayer.history().size() < count)
        replayer.step();
    auto outcome = judge(replayer.recording(), connectionsOf(replayer.driver()));
    outcome.likeness.matches &= std::ranges::is_sorted(replayer.history());
    replayer.run();
    Strings victims;
    for (const auto& step : replayer.recording().steps) {
        if (isDeadlockError(step.error))
            victims.push_back(step.session);
        else if (step.error != 0 && !has(victims, step.session) && m_evidence.anyKnown())
            outcome.likeness.noteFailure(step.session, step.sql, step.errorMessage);
    }
    return outcome;
}

std::optional<Outcome> Trials::replaysAlike(const Plan& plan, int times)
{
    Outcome outcome;
    for (int i = 0; i < times; ++i)
        if (outcome = replay(plan); !outcome.likeness.matches)
            return std::nullopt;
    return outcome;
}

} // namespace lockscope::reproduction
