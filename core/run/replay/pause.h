#pragma once

#include "core/server/workbench.h"
#include "core/sql/statement.h"

#include <variant>

namespace lockscope {

/// A breakpoint inside a statement: a hidden connection that locks one index record, or the name that a counter asks
/// for, so that the statement queues behind it. Dropping it lets the statement go on.
struct Pause {
    PausePoint point;
    Workbench::Lease connection;
    Lock lock;
    bool scripted = false; ///< Written in the scenario, as opposed to set by the debugger.

    bool stops(const Lock& request) const;
};

/// Gives the pause, or the reason why it cannot be placed.
std::variant<Pause, std::string> placePause(Workbench& bench, const Catalog& catalog, const PausePoint& point,
                                            const sql::Statement& statement, const std::string& connectionId);

/// The reason that `placePause` gives for a record that somebody holds.
std::string recordIsTaken();

/// The point for a lock's record; nothing for a gap, or a key that cannot be written.
std::optional<PausePoint> pausePointOf(const Lock& lock, const Catalog& catalog);

} // namespace lockscope
