#pragma once

#include "core/run/explore/plan.h"
#include "core/run/replay/replayer.h"

namespace lockscope {

/// The sending of a session's next step, or the resuming of the one that it has paused.
struct OrderStep {
    std::size_t session = 0;
    const PlannedStep* step = nullptr; ///< None for a resume.
    std::optional<PausePoint> pause;
};
using OrderSteps = std::vector<OrderStep>;

/// The statements that these turns give a counted pause.
Strings countedIn(const OrderSteps& turns);

/// The sending of one step, with all that it set going.
struct Event {
    std::size_t session = 0;
    std::size_t position = 0; ///< Of the step in its session's program.
    const PlannedStep* step = nullptr;
    Footprint touched;
    Footprint taken; ///< The part of that which the step itself locked or changed.
    bool waited = false;
    bool failed = false;
    bool inTransaction = false;
    bool deadlocked = false;        ///< Some statement ended as a victim.
    std::vector<std::size_t> woken; ///< Other sessions whose statements it let end.
};

/// One order of the sessions' steps, on the server. A session stops after a deadlock, a timeout or a snapshot conflict.
class OrderRun {
public:
    /// `counted` is a statement that may get a counted pause.
    OrderRun(Workbench& bench, const Plan& plan, std::int64_t timestamp, const Strings& counted = {});

    bool isFree(std::size_t session) const;
    /// The sessions that can send a step, once any timeout that is due has been waited out.
    std::vector<std::size_t> freeSessions();
    const PlannedStep& nextOf(std::size_t session) const;
    std::size_t positionOf(std::size_t session) const { return m_sessions[session].position; }
    const Player* playerOf(std::size_t session) const;

    /// Sends the session's next step.
    void send(std::size_t session, const std::optional<PausePoint>& pause = {});
    /// Like `send`, and adds what the server shows of the step to `events`.
    void observe(std::size_t session);
    void resume(std::size_t session);
    /// Gives false if the server does not let the sessions take these turns.
    bool follow(const OrderSteps& turns);
    /// Follows the scenario's own order, with its pauses.
    void runAsWritten();
    void runToEnd();

    const OrderSteps& turns() const { return m_turns; }
    const std::vector<Event>& events() const { return m_events; }
    /// The tables and indexes in which it has seen a lock on a gap.
    const std::set<std::pair<std::string, std::string>>& lockedGaps() const { return m_lockedGaps; }
    /// Equal for runs that have got equally far, with the same results.
    std::string progress() const;
    /// Equal for runs in which each session has sent as many steps, and waits for the same lock or for none.
    std::string standing() const;
    Replayer& replayer() { return m_replayer; }

private:
    struct Session {
        std::size_t position = 0;
        int running = 0; ///< The number of the step that has not been seen to end.
        bool stopped = false;
        Footprint held;  ///< All that its transaction has touched.
        Footprint known; ///< Locks that it has for certain, so that asking for them again touches nothing.
    };

    const PlannedStep& lastOf(std::size_t session) const;
    /// Gives the sessions whose steps have ended, each with its step's record.
    std::vector<std::pair<std::size_t, StepRecord>> absorbEnded();
    Footprint locksTaken(std::size_t session, const StepRecord& record, bool listed);
    Footprint locksFreed(std::size_t session, const StepRecord& record);

    const Plan& m_plan;
    Replayer m_replayer;
    std::vector<Session> m_sessions;
    OrderSteps m_turns;
    std::vector<Event> m_events;
    std::set<std::pair<std::string, std::string>> m_lockedGaps;
};

} // namespace lockscope
