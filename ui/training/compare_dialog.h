#pragma once

#include "core/run/compare/comparison.h"
#include "ui/state/servers.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace lockscope::ui {

class ProgressRow;
class TextPane;

/// Two runs side by side with their differences marked, or one scenario on every server at every isolation level.
/// It uses sandboxes only.
class CompareDialog : public QDialog {
    Q_OBJECT

public:
    /// `original` is what `current` was made from by a fix or an exploration, if anything.
    CompareDialog(Servers& servers, const Scenario& current, const std::optional<Scenario>& original, QWidget* parent);

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Side {
        QComboBox* scenario;
        QComboBox* server;
        QComboBox* isolation;
    };

    Side makeSide(const QString& name) const;
    const Scenario& scenarioOf(const Side& side) const;
    void compare();
    void runMatrix();
    void showComparison(const RunSummary& left, const RunSummary& right);
    void showMatrix();

    Servers& m_servers;
    std::vector<Scenario> m_scenarios;
    Side m_left;
    Side m_right;
    ProgressRow* m_progress;
    QLabel* m_summary;
    TextPane* m_result;
    std::vector<RunSummary> m_matrix; ///< Server by server, and within each, level by level.
    std::function<void()> m_showResult = [] {};
    Job m_job;
};

} // namespace lockscope::ui
