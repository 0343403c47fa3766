#pragma once

#include "core/live/capture/journal.h"
#include "core/live/capture/rotation.h"

namespace lockscope {

class Watch;

struct RecorderOptions {
    std::string path;
    std::uint64_t sizeLimit = std::uint64_t{256} << 20U;
    std::chrono::milliseconds interval{250};
    Rotation rotation;
    std::string errorLog; ///< The server's, where it is not on this machine under the name that the server gives.
};

/// What a poll found. It is a value, so it can go to another thread.
struct CaptureStatus {
    std::int64_t time = 0;
    std::string server;
    Security security;
    std::string problem; ///< Why there is no connection; empty while there is one.
    Strings limits;      ///< What cannot be seen, each with its cure.
    std::vector<LiveSession> sessions;
    std::map<std::string, SessionState> transactions; ///< Of the sessions outside the frame.
    Strings followed;
    std::shared_ptr<const Frame> frame = std::make_shared<Frame>();
    std::shared_ptr<const Catalog> catalog = std::make_shared<Catalog>();
    CaptureTotals totals;
    std::vector<CaptureEvent> events; ///< Since the poll before.
    std::vector<WaitCost> costlyStatements;
    std::vector<WaitCost> costlyRanges;
    bool recorded = false;              ///< The file has changed.
    std::chrono::milliseconds pause{0}; ///< Until the next poll: longer than the interval while the server is slow.

    /// Null for a session that has no transaction and no part in a wait.
    const SessionState* stateOf(const std::string& session) const
    {
        const auto found = transactions.find(session);
        return found != transactions.end() ? &found->second : frame->session(session);
    }
};

/// Records a live server's waits, deadlocks and timeouts to a file. It only reads, and it belongs to one thread.
class Recorder {
public:
    /// Connects, and only then replaces the file, or with rotation sets it aside. Throws Error.
    Recorder(Endpoint endpoint, RecorderOptions options, std::stop_token stop = {});
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// Every statement of these sessions, such as `#12`, becomes a step.
    void follow(Strings sessions) { m_followed = std::move(sessions); }

    /// A lost connection is marked as a gap, and made again. Throws Error when the file cannot be written.
    CaptureStatus poll();
    /// Polls until a stop is requested or `goOn` gives false, and finishes the file. `goOn` may change the pause.
    /// Gives the last status, with the events that `goOn` has not seen.
    CaptureStatus run(const std::function<bool(CaptureStatus&)>& goOn);

    /// The server refreshes its list of transactions no more often than every 100 ms.
    static constexpr std::chrono::milliseconds shortestInterval{120};

private:
    void reconnect();
    void observe(CaptureStatus& status);
    void noteLoss(CaptureStatus& status, const std::string& problem);
    void summarize(CaptureStatus& status);
    /// Waits for the next poll. Deadlocks come in bursts, so after one it looks for more meanwhile.
    void rest(std::chrono::milliseconds pause);

    Endpoint m_endpoint;
    RecorderOptions m_options;
    std::stop_token m_stop;
    std::unique_ptr<Watch> m_watch;
    std::string m_server;
    Journal m_journal;
    Strings m_followed;
    std::uint64_t m_lastConnection = 0;
    std::int64_t m_serverStartedAt = 0;
    std::string m_serverIdentity;
    std::chrono::steady_clock::time_point m_fileOpenedAt = std::chrono::steady_clock::now();
    std::int64_t m_lostAt = 0;
    int m_failures = 0;
    std::uint64_t m_deadlocks = 0;
    std::chrono::steady_clock::time_point m_alertUntil;
    std::chrono::milliseconds m_lastCost{0};
};

} // namespace lockscope
