#pragma once

#include "core/capture/scene.h"

namespace lockscope {

/// Notices deadlocks and lock wait timeouts, and records each with what led to it.
class IncidentWatch {
public:
    /// What happened before now is not recorded.
    IncidentWatch(Connection& connection, const ServerVersion& version);

    Strings limits() const;
    /// `earlier` and `now` are the waits of the poll before and of this one.
    void poll(const Scene& scene, const std::shared_ptr<const Frame>& earlier, const Frame& now);
    /// Call it first in a poll: the members of a deadlock move on, and their history with them.
    void pollDeadlocks(const Scene& scene);

private:
    struct Counters {
        std::optional<std::uint64_t> deadlocks;
        std::uint64_t timeouts = 0;
    };
    struct EndedWait {
        std::string session;
        std::shared_ptr<const Frame> frame;
        int polls = 0;
    };

    static Counters readCounters(Connection& connection);
    static void recordTimeout(const Scene& scene, const EndedWait& ended, bool certain);

    Counters m_counters;
    bool m_countsAll; ///< MySQL 5 leaves out a deadlock whose victim closed the cycle itself.
    std::string m_lastReport;
    std::int64_t m_unmatchedTimeouts = 0; ///< Negative when a timeout was seen before its count.
    int m_unmatchedPolls = 0;
    std::vector<EndedWait> m_ended;
};

} // namespace lockscope
