#pragma once

#include "core/run/explore/lock_probe.h"
#include "core/run/explore/order_tester.h"

namespace lockscope {

/// A step in the middle of an order, with the turns that went before it.
struct Situation {
    OrderSteps before;
    std::size_t session = 0;
    const PlannedStep* step = nullptr;

    /// That of one of the order's events.
    static Situation of(const OrderRun& order, std::size_t event);
    /// Gives false if the server does not come to the same point again.
    bool reach(OrderRun& order) const;
    /// For OrderRun: the statements that need counting, if its own is to be paused.
    Strings counted() const;
    /// The same, if it is to rest only at this point.
    Strings countedFor(const PausePoint& point) const { return point.count > 0 ? counted() : countedIn(before); }
    /// The sentence for a gap in the search of its pauses.
    std::string notAllTried(const std::string& reason) const;
};

/// A place where a statement can rest.
struct Stop {
    PausePoint point;
    std::set<std::string> locked; ///< The records that it has locked by then, or is first in line for.
};

/// Finds out, by running it, which records a statement locks and in which order it passes its stops.
class StopTracer {
public:
    StopTracer(OrderTester& tester, Situation situation);

    /// Why its stops are not all known; empty if they are.
    const std::string& problem() const { return m_problem; }
    /// By name, every record that it locks and did not hold before.
    const std::map<std::string, Lock>& records() const { return m_records; }
    /// The records' names in the server's order, which is mostly the order in which they were locked.
    const Strings& listing() const { return m_listing; }
    const std::vector<PausePoint>& counts() const { return m_counts; }
    /// Whether it locks some gap without the record after it.
    bool locksGaps() const { return m_locksGaps; }
    std::optional<PausePoint> pointOf(const std::string& record) const;

    /// Those of the points at which it does rest, in its order.
    std::vector<Stop> trace(const std::vector<PausePoint>& points);

private:
    std::set<std::string> noteLocks(Replayer& replayer);

    OrderTester& m_tester;
    Situation m_situation;
    std::shared_ptr<const Catalog> m_catalog;
    std::optional<LockProbe> m_probe; ///< Where the server lists no locks.
    std::string m_problem;
    bool m_cut = false;
    bool m_locksGaps = false;
    bool m_commitsFirst = false;
    std::set<std::string> m_heldBefore;
    std::map<std::string, Lock> m_records;
    Strings m_listing;
    std::vector<PausePoint> m_counts;
};

} // namespace lockscope
