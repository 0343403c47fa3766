#pragma once

#include "core/fix/advice/fix.h"
#include "core/server/workbench.h"

namespace lockscope {

class Dump;

/// The row locks that the steps take, each session alone, on the bench's tables as they are. It changes no row.
std::uint64_t countRowLocks(Workbench& bench, const std::vector<Step>& steps);

/// Counts row locks on a scenario's tables with all of the dump's rows, or else with many made-up ones. It leaves those
/// rows on the bench.
class RowLockCounter {
public:
    RowLockCounter(Workbench& bench, const Scenario& original, const Dump* dump);

    /// Nothing for a scenario that commits in ways that cannot be taken out.
    std::optional<RowLocks> compare(const Scenario& changed);

private:
    void setUp(const std::vector<SetupStatement>& setup);
    bool canCount(const Scenario& scenario) const;

    Workbench& m_bench;
    const Scenario& m_original;
    const Dump* m_dump;
    Strings m_standingSetup;
    std::optional<RowLocks> m_asItIs;
    RowLocks m_size;
};

} // namespace lockscope
