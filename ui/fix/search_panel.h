#pragma once

#include "core/scenario/scenario.h"
#include "ui/state/servers.h"
#include "ui/widgets/parts.h"

namespace lockscope::ui {

/// A page that runs a long search on the searches' server: a button to start it, progress, cancel, and results.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    bool running() const { return m_job.running(); }
    /// Cancels the search and forgets its results.
    void reset();

Q_SIGNALS:
    /// The user pressed the panel's own button.
    void startRequested();
    void replayRequested(const lockscope::Scenario& scenario);

protected:
    SearchPanel(Servers& servers, const QString& action, const QString& introduction);

    void search(const QString& doing, std::function<void(const Job::Context&)> work);
    /// Called for results that hold the colours of another theme.
    virtual void recolour() {}
    void changeEvent(QEvent* event) override;
    QPushButton* makeReplayButton(const QString& text, const Scenario& scenario);
    void setStatus(const QString& text);

    Servers& m_servers;
    ProgressRow* m_progress;
    QVBoxLayout* m_results;

private:
    QString m_introduction;
    QLabel* m_status;
    QPushButton* m_start;
    const Theme* m_theme = &theme();
    Job m_job;
};

} // namespace lockscope::ui
