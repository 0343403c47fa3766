#pragma once

#include "ui/state/document.h"
#include "ui/state/live_replay.h"

namespace lockscope::ui {

/// Moves the document through its recording, and past its end has the server run more of the scenario.
/// Results flow one way: from the live replay, through here, into the document. Neither of the two knows the other.
class Debugger : public QObject {
    Q_OBJECT

public:
    using Move = LiveReplay::Move;

    Debugger(Document& document, Servers& servers);

    /// Sets the tables up afresh, and stands before the first step.
    void load(const Scenario& scenario);
    /// Ends the replay. The document keeps what was recorded.
    void unload() { m_replay.unload(); }

    /// Moves that come while the server is busy wait their turn.
    void move(Move how);
    void back();
    /// Sends a step of the user's own from the moment that is shown. Whatever came later is dropped, so going back and
    /// typing branches. Throws Error when the session cannot send now.
    void play(const Step& step);
    /// Ends the statement that is running, or else stops a Continue.
    void interrupt();
    /// Continue rests before each of these steps.
    void setStepBreakpoints(std::vector<int> steps) { m_stepBreakpoints = std::move(steps); }

    /// Whether a replay is behind the document, so that there can be more steps.
    bool live() const { return m_replay.live(); }
    bool busy() const { return m_replay.busy(); }
    bool canAdvance() const;
    /// The step that goes next from the moment that is shown; 0 for none.
    int nextStep() const;
    /// The step on which the server has been working for a while; 0 for none.
    int slowStep() const { return m_replay.slowStep(); }

Q_SIGNALS:
    void stateChanged();
    void failed(const QString& message);
    /// The server refused a statement of the scenario.
    void scenarioFailed(int line, int column, const QString& message);
    /// `play` has changed the scenario to this text.
    void played(const QString& scenario);

private:
    void proceed();

    Document& m_document;
    Servers& m_servers;
    std::deque<Move> m_moves;
    std::vector<int> m_stepBreakpoints;
    std::function<int(const Recording&)> m_restAt; ///< Where to rest in the recording that is on its way.
    LiveReplay m_replay;
};

} // namespace lockscope::ui
