#pragma once

#include "core/run/replay/session_driver.h"

namespace lockscope {

/// Runs sessions freely: each sends its next step the moment that its last one has ended. A session stops at a
/// conflict and rolls back, unless the round is timed.
class Round {
public:
    using Seconds = std::chrono::duration<double>;

    Round(Workbench& bench, const Scenario& scenario, const Strings& sessions);

    /// Gives false if some session would have waited for ever.
    bool run();
    /// Asks the server nothing, so as not to disturb the times. The first session sends `headStart` steps alone. The
    /// last one starts again for as long as any other is at work, if `lastRepeats`. Gives false at the limit.
    bool runTimed(int headStart, bool lastRepeats, Seconds limit);
    void close() { m_driver.close({}); }

    const std::vector<StepRecord>& steps() const { return m_recording.steps; }
    /// How long the step with this number took.
    Seconds timeOf(int step) const { return m_times.at(static_cast<std::size_t>(step) - 1); }

private:
    using Clock = std::chrono::steady_clock;
    struct Session {
        Player* player = nullptr;
        std::deque<Step> remaining;
        Clock::time_point sentAt;
    };

    /// For the first `count` sessions.
    void sendNext(std::size_t count);

    Recording m_recording;
    SessionDriver m_driver;
    std::vector<Session> m_sessions;
    std::vector<Seconds> m_times;
    bool m_handlesErrors = false;
};

} // namespace lockscope
