#pragma once

#include "core/run/explore/stop_tracer.h"

namespace lockscope {

/// A lock on a gap stops a later insert, but an insert does not stop a later lock on its gap. So a statement that rests
/// just after an insert lets another session lock that gap, and then goes on beside it. No order of whole statements
/// comes to that state, and a split passes through it without stopping.
class GapCrossings {
public:
    /// By the state that they lead to: turns after which the search has to go on.
    using Openings = std::map<std::string, OrderSteps>;

    GapCrossings(const Plan& plan, OrderTester& tester) : m_plan(plan), m_tester(tester) {}

    /// Notes the statements of a run that insert where a later step of another session locks a gap.
    void consider(const OrderRun& order);
    Openings run();

    struct Crossing {
        Situation situation; ///< Of the statement that inserts.
        std::size_t partner = 0;
        std::size_t gapStep = 0; ///< The position of the partner's step that locks the gap.
    };

private:
    void consider(const OrderRun& order, std::size_t position);

    const Plan& m_plan;
    OrderTester& m_tester;
    std::map<std::vector<std::size_t>, Crossing> m_crossings;
};

} // namespace lockscope
