#pragma once

#include "ui/state/case.h"

namespace lockscope::ui {

/// Tests and races fixes on the searches' server, and keeps the results in the case as they arrive.
class FixSearch : public QObject {
    Q_OBJECT

public:
    explicit FixSearch(Case& open);

    /// Of the finding, the report is filled in.
    void prove(Finding finding);
    void proveWait(const WaitKind& kind);
    /// Adds the user's own version of the finding's scenario to its fixes.
    void tryOwn(const Finding& finding, const Scenario& own);
    /// Runs the original and this fix freely, for a few seconds each.
    void race(const Finding& finding, const std::string& fix);
    void cancel() { m_job.cancel(); }
    bool running() const { return m_job.running(); }

Q_SIGNALS:
    /// A negative fraction is unknown.
    void progressed(const QString& doing, double fraction);
    void ended();
    void failed(const QString& message);

private:
    /// Changes the finding that is being worked on, unless it has been forgotten meanwhile.
    void amend(const std::function<void(FixReport&)>& change);
    void leaveUntested();

    Case& m_case;
    std::string m_incident;
    Job m_job;
};

} // namespace lockscope::ui
