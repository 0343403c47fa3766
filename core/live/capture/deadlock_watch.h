#pragma once

#include "core/live/capture/error_log.h"
#include "core/live/capture/poll_state.h"

namespace lockscope {

/// What InnoDB has counted since the server started.
struct LockCounters {
    std::optional<std::uint64_t> deadlocks; ///< The counter can be turned off.
    std::uint64_t timeouts = 0;
};

LockCounters readLockCounters(Connection& connection);

/// Notices deadlocks, and records each with what led to it.
class DeadlockWatch {
public:
    /// What happened before now is not recorded. `errorLog` is the path of the server's, if it is within reach.
    DeadlockWatch(Connection& connection, const Capabilities& capabilities, const std::string& errorLog);

    Strings limits() const;
    /// Call it first in a poll: the members of a deadlock move on, and their history with them.
    void poll(const PollState& thisPoll);
    /// As of the last poll.
    const LockCounters& counters() const { return m_counters; }

private:
    bool countsAll() const;
    std::vector<Deadlock> readNew(Connection& connection);

    const Capabilities& m_capabilities;
    LockCounters m_counters;
    std::optional<ErrorLog> m_errorLog;
    std::string m_lastReport;
    std::int64_t m_unread = 0; ///< Negative when a deadlock was read before its count.
    bool m_missedAny = false;
};

} // namespace lockscope
