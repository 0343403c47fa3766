#pragma once

#include "core/explore/footprint.h"
#include "core/replay/replayer.h"

namespace lockscope {

/// One choice of what goes next: a session's step, or that step paused while a partner's step runs.
struct Move {
    std::size_t session = 0;
    std::optional<PausePoint> pause;
    std::size_t partner = 0;

    bool operator==(const Move&) const = default;
};

/// One order of the sessions' steps, on the server. A session stops after a deadlock or a timeout.
class OrderRun {
public:
    OrderRun(Workbench& bench, const Scenario& scenario, const std::vector<Program>& programs, std::int64_t timestamp);

    /// The sessions that can send a step, once any timeout that is due has been waited out.
    std::vector<std::size_t> freeSessions();
    const PlannedStep& nextOf(std::size_t session) const
    {
        return m_programs[session].steps.at(m_sessions[session].position);
    }
    /// Gives what the move touched, with everything that it set going.
    Footprint make(const Move& move);
    /// Follows the scenario's own order, with its pauses.
    void runAsWritten();

    /// Equal for runs that have got equally far, with the same results.
    std::string progress() const;
    /// Equal for runs that have left the same data and locks.
    const std::string& state() const { return m_state; }
    Replayer& replayer() { return m_replayer; }

private:
    struct Session {
        std::size_t position = 0;
        int running = 0; ///< The number of the step that has not been seen to end.
        bool stopped = false;
        Footprint held;
    };

    bool isFree(std::size_t session) const;
    void send(std::size_t session, const std::optional<PausePoint>& pause);
    Footprint absorbEnded();

    const Scenario& m_scenario;
    const std::vector<Program>& m_programs;
    Replayer m_replayer;
    std::vector<Session> m_sessions;
    std::string m_state;
};

} // namespace lockscope
