#include "core/verify/solo_locks.h"

#include "core/replay/replayer.h"

namespace lockscope {

std::vector<Locks> rowsLockedAlone(Workbench& bench, const Scenario& scenario, std::int64_t timestamp)
{
    const sql::Reach nothing;
    bench.prepare(scenario.setup, timestamp, &nothing);
    const auto catalog = bench.catalog();
    const auto changes = reachOf(scenario, *catalog);
    std::vector<Locks> locked(scenario.steps.size());
    for (const auto& session : scenario.sessions()) {
        Replayer replayer(bench, {.setup = scenario.setup},
                          {.frames = false,
                           .setsResultVariables = scenario.usesResultVariables(),
                           .timestamp = timestamp,
                           .changes = &changes});
        std::set<std::string> held;
        for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
            const auto& step = scenario.steps[i];
            if (step.session != session || step.isResume())
                continue;
            const bool locksRows = reachOf(step, *catalog).locksRows;
            const auto* player = replayer.driver().find(session);
            if (!player || !player->inTransaction)
                held.clear();
            // With autocommit its locks would be gone before they could be read.
            const bool holdsOpen =
                locksRows && (!player || (!player->inTransaction && player->connection->autocommits()));
            if (holdsOpen)
                replayer.runAside(session, "SET autocommit = 0");
            replayer.setListsLocks(locksRows);
            replayer.play({.session = session, .sql = step.sql, .condition = step.condition});
            if (replayer.driver().find(session)->busy())
                break;
            for (const auto& lock : replayer.snapshot().locks)
                if (const auto* table = catalog->table(lock.table); table && lock.coversRecord() &&
                                                                    table->isClustered(lock.index) &&
                                                                    held.insert(lock.resource()).second)
                    locked[i].push_back(lock);
            if (holdsOpen) {
                replayer.runAside(session, "SET autocommit = 1");
                held.clear();
            }
        }
        replayer.abandon();
    }
    return locked;
}

} // namespace lockscope
