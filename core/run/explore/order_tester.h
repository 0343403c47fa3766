#pragma once

#include "core/run/explore/order_run.h"
#include "core/run/explore/search.h"

namespace lockscope {

/// Runs orders within the budget, and keeps what came of them.
class OrderTester {
public:
    OrderTester(Workbench& bench, const Plan& plan, const ExploreOptions& options, SerialRuns& correct,
                const OrderJudge& judge);

    /// `drive` gives false if it left the order unfinished. Gives whether it deadlocked.
    bool play(const std::function<bool(OrderRun&)>& drive, const Strings& counted = {});
    /// A run that only finds something out, and is no order.
    void tryOut(const std::function<void(OrderRun&)>& drive, const Strings& counted);
    /// Whether the search has to end. Call it only when there is more to do, since that is then a gap.
    bool mustStop();
    bool sawDeadlock() const { return std::ranges::any_of(m_result.outcomes, &Outcome::deadlock); }
    void addGap(Gap::Kind kind, const std::string& reason) { m_result.coverage.add(kind, reason); }
    Exploration finish();
    Workbench& bench() const { return m_bench; }

private:
    bool classify(const Scenario& played, const Recording& replay, bool timedOut);
    void noteFailures(const Recording& replay);
    void reportFailures();
    void reportRandomValues();

    Workbench& m_bench;
    const Plan& m_plan;
    const ExploreOptions& m_options;
    SerialRuns& m_correct;
    const OrderJudge& m_judge;
    int m_serialRunsBefore = m_correct.runs();
    SerialRuns::Deadline m_deadline = std::chrono::steady_clock::now() + m_options.budget;
    Exploration m_result;
    bool m_dismissed = false;
    bool m_cutShort = false;
    struct StepResults {
        std::optional<StepRecord> failure; ///< The first.
        bool succeeded = false;
    };
    std::map<std::pair<std::size_t, std::size_t>, StepResults> m_steps; ///< By session and position.
    std::set<std::pair<std::string, std::string>> m_lockedGaps;
};

} // namespace lockscope
