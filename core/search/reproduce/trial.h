#pragma once

#include "core/run/replay/session_driver.h"
#include "core/search/reproduce/plan.h"
#include "core/search/reproduce/reproducer.h"

#include <thread>

namespace lockscope::reproduction {

struct Outcome {
    Likeness likeness;
    std::optional<Deadlock> report;
    bool blockedEarly = false; ///< An earlier statement had to wait, so the reported ones were never sent.
};

struct TriedPlan {
    Plan plan;
    Outcome outcome;
};

/// Thrown when the time budget is used up.
class OutOfTime : public std::exception {};

/// Runs plans on the server, within the time budget.
class Trials {
public:
    /// A deadlock that takes a race is of no use in a debugger, so it has to come this many times in a row.
    static constexpr int confirmations = 3;

    Trials(Workbench& bench, const KnownFacts& evidence, const ReproduceOptions& options);

    /// Quick: it rolls everything back, and keeps the tables for the next plan on the same data.
    Outcome run(const Plan& plan);
    /// Exact: it replays the plan as a scenario on new tables.
    Outcome replay(const Plan& plan);
    /// The outcome of replaying the plan, if it matches every time.
    std::optional<Outcome> replaysAlike(const Plan& plan, int times);
    /// The lock at which a member's statement stops while another session has run these statements.
    std::optional<Lock> waitBehind(const DataGuess& dataGuess, const Strings& statements, std::size_t waiter);

    Scenario scenarioOf(const Plan& plan) const;
    int attempts() const { return m_attempts; }
    /// Why a reported statement failed, for each that never did anything else.
    Strings failures() const;
    bool ranOutOfTime() const { return std::chrono::steady_clock::now() - m_start >= m_options.budget; }

private:
    void begin();
    void enter(const DataGuess& dataGuess);
    /// Gives false at a step whose session still waits.
    bool play(SessionDriver& driver, Recording& recording, const std::vector<Step>& steps);
    void noteResult(std::size_t member, const StepRecord& step);
    Outcome judge(const Recording& recording, const Strings& connections);
    Strings connectionsOf(const SessionDriver& driver) const;

    Workbench& m_bench;
    const KnownFacts& m_evidence;
    const ReproduceOptions& m_options;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    int m_attempts = 0;
    Strings m_standingSetup;
    std::map<std::size_t, std::string> m_errors; ///< By member; empty once its statement has run.
    std::atomic<bool> m_cancelRunning = false;
    std::jthread m_alarm;
};

} // namespace lockscope::reproduction
