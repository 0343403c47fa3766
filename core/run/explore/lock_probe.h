#pragma once

#include "core/run/explore/plan.h"
#include "core/run/replay/player.h"

namespace lockscope {

/// Finds the records that a statement has locked on a server that lists no locks, as MariaDB does not by default.
/// SKIP LOCKED passes over locked records, so those that it passes over now, and did not before, are the statement's.
/// Where another lock hides a shared one, the record counts as locked.
class LockProbe {
public:
    static bool isNeededAndPossible(const Capabilities& capabilities);

    /// Make it just before the step is sent.
    LockProbe(Workbench& bench, std::shared_ptr<const Catalog> catalog, const PlannedStep& step);

    /// With the lock that it waits for. The player is among the unlisted if some index cannot be probed.
    Snapshot locksOf(const Player& player) const;

private:
    enum class Held { No, Shared, Exclusively };
    struct Record {
        Lock lock;
        Held held = Held::No;
    };

    /// Finds out how each of these records, by their resources, is held now.
    std::map<std::string, Record> probe(std::map<std::string, Record> records) const;
    bool mayShare(const Lock& record) const;

    Workbench& m_bench;
    std::shared_ptr<const Catalog> m_catalog;
    const PlannedStep& m_step;
    bool m_complete = true;
    std::map<std::string, Record> m_before;
};

} // namespace lockscope
