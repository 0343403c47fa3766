#pragma once

#include "core/run/replay/player.h"

#include <atomic>
#include <deque>

namespace lockscope {

/// The sessions of one run on the server. It sends their statements, and waits until the server has settled: until
/// each has either ended or is shown by the server to be waiting.
class SessionDriver {
public:
    struct Hooks {
        std::function<void(Player&)> beforeStatement;
        std::function<void(const Player&)> stillRunning; ///< Called once for a statement that is slow, not blocked.
        std::atomic<bool>* cancelRunning = nullptr;      ///< Set from any thread to end such statements.
        bool readsReports = false;                       ///< Gives each deadlock's victim the server's report.
    };

    /// Writes results into the recording's steps and warnings.
    SessionDriver(Workbench& bench, Recording& recording, bool setsResultVariables, Hooks hooks);

    Player& player(const std::string& name);
    /// Gives an idle session a new connection, with none of the old one's settings.
    void reconnect(Player& player);
    const Player* find(const std::string& name) const;
    std::deque<Player>& players() { return m_players; }
    const std::deque<Player>& players() const { return m_players; }
    void setResultVariables() { m_setsResultVariables = true; }

    void send(const Step& step, int number, std::vector<PausePoint> stops);
    /// Sets the debugger's stops for a statement that is under way.
    void addStops(Player& player, const std::vector<PausePoint>& stops);
    void release(Player& player, const std::function<bool(const Pause&)>& which);

    /// The settled locks, with sessions by name and no trace of the pauses' connections. Without `detail` they are
    /// read only as far as waits need it.
    Snapshot settle(bool detail);
    /// The two halves of one look at the locks, for players whose statements somebody else sends.
    LockQuery query(bool detail, bool patient);
    Snapshot translate(Snapshot raw);
    /// Waits a moment, without looking at any lock, and says whether some statement has got further.
    bool awaitEnd();
    /// Returns when some blocked statement has ended by itself.
    void awaitTimeout();
    /// Ends every session. What still waits never gets to run.
    void close(std::vector<Wait> waits);

    bool anyEnded() const { return !m_ended.empty(); }
    /// The numbers of the steps that ended since the last call.
    std::vector<int> takeEnded() { return std::exchange(m_ended, {}); }

private:
    StepRecord& recordOf(const Player& player)
    {
        return m_recording.steps.at(static_cast<std::size_t>(player.number) - 1);
    }
    std::vector<Connection*> busyConnections();
    bool collect();
    void startStatement(Player& player);
    void endStep(Player& player, QueryResult result);
    bool cancelIfAsked(const Snapshot* snapshot);

    Snapshot awaitRest(bool detail);
    void addAnnouncedWaits(Snapshot& snapshot);

    Workbench& m_bench;
    Recording& m_recording;
    bool m_setsResultVariables;
    Hooks m_hooks;
    std::deque<Player> m_players;
    std::vector<int> m_ended;
    int m_waitCounter = 0;
};

} // namespace lockscope
