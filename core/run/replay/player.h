#pragma once

#include "core/base/model/recording.h"
#include "core/run/replay/pause.h"
#include "core/scenario/row_lists.h"

namespace lockscope {

/// One session of a scenario: its connection, and what it is doing.
struct Player {
    enum class Phase { Free, Condition, Statement };

    std::string name;
    Workbench::Lease connection;
    std::string id; ///< The connection's id, by which the server names it.
    Phase phase = Phase::Free;
    Step step;      ///< The one that it is running, or ran last.
    int number = 0; ///< Of that step.
    sql::Statement statement;
    RowLists lists;
    std::uint64_t insertId = 0;     ///< That its last statement generated.
    std::optional<Deadlock> report; ///< The server's latest, read the moment that the step ended as a victim.
    /// Set while it calls a routine that has a handler: the text of the server's latest report before the call.
    std::optional<std::string> reportBefore;
    std::vector<PausePoint> stops;      ///< Where the debugger wants the statement to rest.
    std::vector<PausePoint> takenStops; ///< Those of them whose records were held already.
    std::vector<Pause> pauses;
    bool reachedPause = false;
    std::optional<Lock> awaited; ///< As of the last time that the server had settled.
    int waitingSince = 0;        ///< Orders the sessions that wait.
    bool moved = false;          ///< It ran at some time since the server last settled.
    bool inTransaction = false;

    std::string isolation;
    std::string nextIsolation; ///< From SET TRANSACTION, which lasts for one transaction.
    bool ownRowTimeout = false;
    bool ownMetadataTimeout = false;
    std::string timeoutToRestore;

    bool external = false; ///< An application has the connection, and LockScope only watches.

    bool connected() const { return connection || external; }
    bool busy() const { return phase != Phase::Free; }
    bool paused() const { return busy() && awaited && awaited->paused; }
    bool blocked() const { return busy() && awaited && !awaited->paused; }
    /// The pause at which it rests, if any.
    const Pause* restingAt() const
    {
        return paused() ? findIf(pauses, [&](const Pause& each) { return each.stops(*awaited); }) : nullptr;
    }
    /// Whether the scenario itself put a limit on the wait that the session is in.
    bool willTimeOut() const;
    /// Takes note of what its statement, which has just ended, did to the session.
    void noteEnd(int error);
    SessionState state() const;
};

} // namespace lockscope
