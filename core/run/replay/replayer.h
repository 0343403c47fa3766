#pragma once

#include "core/run/replay/session_driver.h"

namespace lockscope {

class FrameRecorder;

struct ReplayOptions {
    bool frames = true;               ///< Without frames only the steps' results are kept, which is much faster.
    bool setsResultVariables = false; ///< Sets @affected and @error even though no step names them yet.
    std::int64_t timestamp = 0;       ///< What NOW() gives, unless 0.
    std::function<void(int step)> stillRunning;
    std::atomic<bool>* cancelRunning = nullptr;
    bool stepsInto = false;              ///< Lets Step into rest between rows and inner statements, by hidden triggers.
    Strings counted;                     ///< Statements that will be played with a counted pause.
    bool listsLocks = false;             ///< Without frames, still keeps the locks after each step.
    const sql::Reach* changes = nullptr; ///< See Workbench::prepare.
};

/// Runs a scenario step by step on freshly set-up tables, and records it.
class Replayer {
public:
    Replayer(Workbench& bench, Scenario scenario, const ReplayOptions& options = {});
    ~Replayer();
    Replayer(const Replayer&) = delete;
    Replayer& operator=(const Replayer&) = delete;

    const Scenario& scenario() const { return m_scenario; }
    const Recording& recording() const { return m_recording; }
    const SessionDriver& driver() const { return m_driver; }
    /// The steps that were sent, in the order in which they went.
    const std::vector<int>& history() const { return m_history; }
    /// Without frames: the locks after the last step. Without `listsLocks` too, only as far as the waits needed them.
    const Snapshot& snapshot() const { return m_snapshot; }
    /// Why counted pauses cannot be placed; empty if they can.
    const std::string& countingProblem() const { return m_countingProblem; }
    bool counts(const std::string& statement) const { return m_countingProblem.empty() && has(m_counted, statement); }
    void setListsLocks(bool lists) { m_listsLocks = lists; }
    /// The number of the step that goes next; 0 when none can.
    int nextStep() const;

    /// Does the next thing: sends a step, or waits out a timeout, or ends the replay.
    void step();
    void run();
    /// Adds a step at the end of the scenario, and sends it if it is the next.
    /// Its statement rests at each of `stops`.
    void play(Step step, const std::vector<PausePoint>& stops = {});
    /// Runs a statement of LockScope's own in a free session, without making it a step.
    std::vector<Row> runAside(const std::string& session, const std::string& statement);
    /// Lists the locks as they stand.
    Snapshot look() { return m_driver.settle(true); }
    /// Waits until a timeout that the scenario set ends some wait. Gives false at once if none will.
    bool waitOutTimeout();
    /// Whether that has happened. GET_LOCK then gives no error, and a routine's handler may hide one.
    bool timedOut() const { return m_timedOut; }
    /// Ends the sessions, and runs the checks.
    void finish();
    /// Only ends the sessions.
    void abandon() { m_driver.close(m_snapshot.waits); }

    /// Like `step`, but the statement rests before each of these records.
    void stepInto(const std::vector<PausePoint>& stops);
    /// For DDL whose upgraded lock the server does not list.
    void noteThatItStopsWrites(int step) { m_stepThatStopsWrites = step; }
    /// The session whose statement rests at one of the debugger's stops, if any.
    const Player* stopped() const;
    /// Lets that statement take the record, and go on to its next stop.
    void nextStop();
    /// Every statement rests before these records.
    void setBreakpoints(std::vector<PausePoint> breakpoints) { m_breakpoints = std::move(breakpoints); }

private:
    void addRecord(const Step& step);
    StepRecord& record(int number) { return m_recording.steps.at(static_cast<std::size_t>(number) - 1); }
    bool canGo(std::size_t position) const;
    void send(int number, std::vector<PausePoint> stops);
    void resume(const Step& step, int number, const std::vector<PausePoint>& stops);
    void leaveStops(bool all);
    Snapshot settle();
    void conclude(MomentKind kind, int number);

    void prepareCounting(const ReplayOptions& options);

    Workbench& m_bench;
    Scenario m_scenario;
    Recording m_recording;
    SessionDriver m_driver;
    std::unique_ptr<FrameRecorder> m_recorder;
    std::vector<int> m_history;
    Snapshot m_snapshot;
    bool m_listsLocks;
    Strings m_counted;
    std::string m_countingProblem;
    std::vector<PausePoint> m_breakpoints;
    int m_stepThatStopsWrites = 0;
    bool m_catalogOutdated = false;
    bool m_timedOut = false;
};

/// Runs the scenario to its end.
Recording replayOf(Workbench& bench, const Scenario& scenario, const ReplayOptions& options = {});

} // namespace lockscope
