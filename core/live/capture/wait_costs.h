#pragma once

#include "core/base/model/recording.h"

namespace lockscope {

/// Adds up the waiting that each statement and each locked stretch of an index has caused.
class WaitCosts {
public:
    struct Share {
        double seconds = 0; ///< Waited since the poll before.
        bool isNew = false;
    };

    /// `shares` is by waiter. One that has several blockers is split evenly among them.
    void add(const Frame& frame, const Catalog& catalog, const std::map<std::string, Share>& shares);

    /// The worst ones, the worst first.
    std::vector<WaitCost> statements() const { return worstOf(m_statements); }
    std::vector<WaitCost> ranges() const { return worstOf(m_ranges); }

private:
    using Costs = std::map<std::pair<std::string, std::string>, WaitCost>;

    static std::vector<WaitCost> worstOf(const Costs& costs, std::size_t count = 20);
    static void charge(Costs& costs, const WaitCost& cost);

    Costs m_statements;
    Costs m_ranges;
};

} // namespace lockscope
