#include "core/run/replay/in_turn.h"

#include "core/run/replay/replayer.h"

namespace lockscope {
namespace {

/// `held` has the rows that the session's transaction has locked so far.
Locks playAndListRows(Replayer& replayer, const Step& step, std::set<std::string>& held)
{
    const auto catalog = replayer.recording().catalog;
    const bool locksRows = reachOf(step, *catalog).locksRows;
    const auto* player = replayer.driver().find(step.session);
    if (!player || !player->inTransaction)
        held.clear();
    // With autocommit its locks would be gone before they could be read.
    const bool holdsOpen = locksRows && (!player || (!player->inTransaction && player->connection->autocommits()));
    if (holdsOpen)
        replayer.runAside(step.session, "SET autocommit = 0");
    replayer.setListsLocks(locksRows);
    replayer.play(step);
    replayer.setListsLocks(false);
    Locks rows;
    for (const auto& lock : replayer.snapshot().locks)
        if (const auto* table = catalog->table(lock.table);
            table && lock.coversRecord() && table->isClustered(lock.index) && held.insert(lock.resource()).second)
            rows.push_back(lock);
    if (holdsOpen && !replayer.driver().find(step.session)->busy()) {
        replayer.runAside(step.session, "SET autocommit = 1");
        held.clear();
    }
    return rows;
}

} // namespace

RunInTurn runInTurn(Workbench& bench, const Scenario& scenario, const Strings& sessions, std::int64_t timestamp,
                    bool listsRows)
{
    const auto changes = reachOf(scenario, *bench.catalogOf(scenario.setup, timestamp));
    Replayer replayer(bench, {.setup = scenario.setup},
                      {.frames = false,
                       .setsResultVariables = scenario.usesResultVariables(),
                       .timestamp = timestamp,
                       .changes = &changes});
    RunInTurn run{std::vector<StepRecord>(scenario.steps.size()), std::vector<Locks>(scenario.steps.size())};
    for (const auto& session : sessions) {
        std::set<std::string> held;
        for (std::size_t i = 0; i < scenario.steps.size() && !run.stuck; ++i) {
            const auto& written = scenario.steps[i];
            if (written.session != session || written.isResume())
                continue;
            const Step step{.session = session, .sql = written.sql, .condition = written.condition};
            if (listsRows)
                run.rowsLocked[i] = playAndListRows(replayer, step, held);
            else
                replayer.play(step);
            run.steps[i] = replayer.recording().steps.back();
            run.stuck = replayer.driver().find(session)->busy();
        }
        // As if its connection closed.
        for (const char* ending : {"ROLLBACK", "UNLOCK TABLES", "DO RELEASE_ALL_LOCKS()"})
            if (!run.stuck && session != sessions.back())
                replayer.play({.session = session, .sql = ending});
    }
    replayer.abandon();
    return run;
}

} // namespace lockscope
