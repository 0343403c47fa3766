#pragma once

#include "core/run/replay/frame_recorder.h"
#include "core/search/attach/relay.h"

namespace lockscope::attach {

/// A statement that has run, with what it gave.
struct Sent {
    std::string sql;
    Answer answer;
};

/// Records an application's sessions as a replay of a scenario is recorded, and makes that scenario as it goes.
class SessionRecorder {
public:
    /// The bench has to be visiting the application's schema.
    SessionRecorder(Workbench& bench, Relay& relay);

    const Recording& recording() const { return m_recording; }
    /// Empty for a connection that is not recorded.
    std::string nameOf(std::uint64_t connection) const;

    /// Starts to record a connection, with its settings and what its open transaction has sent so far.
    void adopt(const Link& link, const Strings& settings, const std::vector<Sent>& earlier);
    /// Sends the link's held statement, and returns once it has ended or the server shows it waiting.
    void play(Link& link);
    void noteAnswer(const Link& link);
    /// Records what has ended by itself, as by a timeout or a lost connection. Says whether anything has.
    bool catchUp();

private:
    Player* playerOf(std::uint64_t connection);
    void learnTables(const Strings& statements);
    StepRecord& addStep(Player& player, const std::string& statement);
    void endStep(Player& player, const Answer& answer);
    bool noteClosed();
    Snapshot settle();
    void conclude(MomentKind kind, int step, Snapshot snapshot);

    Workbench& m_bench;
    Relay& m_relay;
    Recording m_recording;
    SessionDriver m_driver;
    FrameRecorder m_frames;
    Workbench::Lease m_reader;
    Scenario m_scenario;
    std::vector<int> m_ended;
};

} // namespace lockscope::attach
