#pragma once

#include "core/live/capture/deadlock_watch.h"
#include "core/live/capture/live_locks.h"
#include "core/live/capture/timeout_watch.h"

namespace lockscope {

/// Watches a server for as long as one connection lasts. Throws SqlError once that is lost.
class Watch {
public:
    /// Without `errorLog`, it looks for that only if the server is on this machine.
    Watch(const Endpoint& endpoint, std::shared_ptr<const Catalog> known, const std::string& errorLog,
          const std::stop_token& stop);

    const Capabilities& capabilities() const { return m_capabilities; }
    const Security& security() const { return m_connection.security(); }
    Strings limits() const;
    /// What tells one run of the server from the next.
    struct Uptime {
        std::uint64_t connection = 0;
        std::int64_t startedAt = 0;
    };
    const Uptime& uptime() const { return m_uptime; }

    void poll(Journal& journal, const Strings& followed);
    /// Looks only for a new deadlock, which is much cheaper.
    void glance(Journal& journal);
    /// For a new file.
    void forgetSteps();

    const SessionList& sessions() const { return m_list; }
    /// The waits and the followed sessions, as of the last poll.
    const std::shared_ptr<const Frame>& frame() const { return m_frame; }
    /// A session's transaction so far, as far as it has been read.
    SessionState stateOf(const LiveSession& session);

private:
    using Clock = std::chrono::steady_clock;
    struct Waiting {
        std::string identity;
        Clock::time_point since;
    };

    Frame readLocks(const Strings& followed);
    std::map<std::string, WaitCosts::Share> timeWaits();
    void readHistories(const Frame& frame, const Strings& followed);
    void readPrograms(Frame& frame);
    void addSessions(Frame& frame, const Strings& followed);
    bool recordFollowed(const PollState& thisPoll, Frame& frame, const Strings& followed);
    void recordWaits(const PollState& thisPoll, Frame& frame, bool justRecorded);

    Connection m_connection;
    Capabilities m_capabilities;
    Uptime m_uptime;
    History m_history;
    LiveLocks m_locks;
    LiveTables m_tables;
    DeadlockWatch m_deadlocks;
    TimeoutWatch m_timeouts;
    SessionList m_list;
    SessionList m_before;
    std::shared_ptr<const Frame> m_frame = std::make_shared<Frame>();
    std::map<std::string, Waiting> m_waiting;
    std::map<std::string, std::uint64_t> m_followedUpTo;
    std::map<std::string, std::string> m_programs; ///< By session.
    std::string m_recordedShape;
    Clock::time_point m_recordedAt;
    Clock::time_point m_timedAt = Clock::now();
    int m_staleReads = 0;
};

} // namespace lockscope
