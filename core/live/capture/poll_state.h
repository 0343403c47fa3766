#pragma once

#include "core/live/capture/history.h"
#include "core/live/capture/journal.h"
#include "core/live/capture/live_tables.h"

namespace lockscope {

/// What the parts of a watch share during one poll.
struct PollState {
    Connection& connection;
    History& history;
    LiveTables& tables;
    Journal& journal;
    const SessionList& list;
    const SessionList& before; ///< Of the poll before.

    /// Gives these statements steps, in the order in which the server began them, and reads the definitions of their
    /// tables: all that a scenario will need once the server is out of reach.
    void keep(const std::map<std::string, TransactionStatements>& bySession, Frame& frame) const;
};

/// The frame as it has to be in a new file, which has none of its steps.
std::shared_ptr<const Frame> withoutSteps(Frame frame);

} // namespace lockscope
