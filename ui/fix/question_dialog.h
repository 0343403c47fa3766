#pragma once

#include "core/case/casefile/finding.h"

#include <QDialog>

namespace lockscope::ui {

/// Asks what the transactions of a report sent before their last statements. Each explanation that was found can be
/// replayed or picked, and the real statements can be pasted.
class QuestionDialog : public QDialog {
    Q_OBJECT

public:
    QuestionDialog(const Finding& finding, const Deadlock& deadlock, QWidget* parent);

Q_SIGNALS:
    void replayWanted(const lockscope::Scenario& explanation);
    void picked(const lockscope::Scenario& explanation);
    /// With the pasted statements as its transactions' earlier ones.
    void pasted(const lockscope::Deadlock& deadlock);

private:
    QWidget* makeCandidate(const std::string& title, const Scenario& scenario, int number);
};

} // namespace lockscope::ui
