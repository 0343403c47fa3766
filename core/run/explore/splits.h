#pragma once

#include "core/run/explore/stop_tracer.h"

namespace lockscope {

/// A statement that others may get into the middle of.
struct Split {
    Situation situation;
    std::vector<std::size_t> partners;
    Footprint rivals;       ///< What their later steps touched.
    bool everyStop = false; ///< It can go wrong without a wait, so no stop stands for another.
};

/// The orders in which one statement rests half way while the other sessions go as far as they can.
///
/// Orders of whole statements already split a statement wherever it has to wait. So a cycle needs a pause only if each
/// member takes the lock that it is waited for in the very statement in which it waits itself. Other sessions' steps
/// matter otherwise only to a statement that acts on what it has not locked.
class Splits {
public:
    Splits(const Plan& plan, OrderTester& tester) : m_plan(plan), m_tester(tester) {}

    /// Notes the statements of a run that are worth splitting.
    void consider(const OrderRun& order);
    void run();

private:
    void consider(const OrderRun& order, std::size_t position);

    const Plan& m_plan;
    OrderTester& m_tester;
    std::map<std::vector<std::size_t>, std::set<std::set<Access>>> m_seen;
    std::vector<Split> m_splits;
};

} // namespace lockscope
