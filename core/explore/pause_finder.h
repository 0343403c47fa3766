#pragma once

#include "core/explore/footprint.h"
#include "core/replay/probe.h"

namespace lockscope {

/// Where a pause lets two statements meet head on: each at a record that it takes before one that the other takes
/// first.
struct Crossing {
    std::optional<PausePoint> inFirst;
    std::optional<PausePoint> inSecond;
    std::string problem; ///< Set when a pause may be needed and cannot be placed.
};

/// Finds crossings by running the statements on the bench, so no replay may be under way there.
class PauseFinder {
public:
    explicit PauseFinder(Workbench& bench) : m_bench(bench) {}

    /// Whether they are worth running to find out.
    static bool mayCross(const PlannedStep& first, const PlannedStep& second);
    /// `state` is equal for any two `before` that leave the same data and locks.
    const Crossing& find(const Scenario& before, const std::string& state, const PlannedStep& first,
                         const PlannedStep& second);
    int runs() const { return m_runs; }

private:
    const Probed& probe(const Scenario& before, const std::string& state, const PlannedStep& step);
    Crossing cross(const Scenario& before, const std::string& state, const PlannedStep& first,
                   const PlannedStep& second);

    Workbench& m_bench;
    int m_runs = 0;
    std::map<std::pair<std::string, const PlannedStep*>, Probed> m_probes;
    std::map<std::tuple<std::string, const PlannedStep*, const PlannedStep*>, Crossing> m_crossings;
};

} // namespace lockscope
