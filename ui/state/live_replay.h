#pragma once

#include "core/base/model/recording.h"
#include "core/scenario/scenario.h"
#include "ui/state/servers.h"

namespace lockscope::ui {

/// Whether Continue stops at this moment.
bool deservesRest(const Moment& moment);

/// A scenario that is running on a server, one request at a time. It knows nothing of what is shown.
class LiveReplay : public QObject {
    Q_OBJECT

public:
    enum class Move { Step, Into, Continue };

    ~LiveReplay() override;

    void load(const Scenario& scenario, const ServerSource& source);
    void unload();
    /// Statements rest before these records, and Continue rests before these steps.
    void advance(Move how, const std::vector<PausePoint>& records, const std::vector<int>& steps);
    /// Drops what was sent after the moment at `position`, and sends the step.
    void play(const Step& step, int position);
    void interrupt();

    bool live() const { return m_session != nullptr; }
    bool busy() const { return m_busy; }
    int nextStep() const { return m_nextStep; }
    int slowStep() const { return m_slowStep; }

Q_SIGNALS:
    /// A request is done, and this is all that has been recorded.
    void recorded(const lockscope::Recording& recording);
    void stateChanged();
    void failed(const QString& message);
    void scenarioFailed(int line, int column, const QString& message);

private:
    struct Session;

    void run(std::function<void(Session&, const Job::Context&)> work);

    std::shared_ptr<Session> m_session;
    bool m_busy = false;
    int m_nextStep = 0;
    int m_slowStep = 0;
    Job m_job;
};

} // namespace lockscope::ui
