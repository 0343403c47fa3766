#pragma once

#include "ui/fix/fix_search.h"

#include <QWidget>

class QCheckBox;
class QHBoxLayout;
class QLabel;
class QPushButton;
class QTabWidget;

namespace lockscope::ui {

class BeforeAfter;
class Chip;
class FixList;
class ProgressRow;
class TextPane;

/// What to change, and why to believe it: the case's current finding, or general advice while there is none.
class FixPage : public QWidget {
    Q_OBJECT

public:
    explicit FixPage(Case& open);

    FixSearch& search() { return m_search; }
    const FixReport& report() const { return m_report; }
    void addButton(QWidget* button);
    void race();

Q_SIGNALS:
    /// The user wants fixes tested, for the first time or again.
    void startRequested();
    void replayRequested(const lockscope::Scenario& scenario);
    /// The user has given the earlier statements of the current deadlock's transactions.
    void answered(const lockscope::Deadlock& deadlock);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeDetails();
    void askForOwnFix();
    QWidget* makeQuestionBar();
    void askQuestion();
    void refresh();
    void present(const FixReport& report);
    void showFix();
    const Fix* shownFix() const;

    Case& m_case;
    FixSearch m_search;
    FixReport m_report;
    std::string m_picked; ///< The id of the fix that the user has picked, if any.
    QHBoxLayout* m_heading = nullptr;
    QLabel* m_cause;
    QLabel* m_brief;
    QLabel* m_question = nullptr;
    QLabel* m_status;
    ProgressRow* m_progress;
    QPushButton* m_start;
    QPushButton* m_replayOriginal;
    QPushButton* m_tryOwn;
    FixList* m_list;
    QWidget* m_details = nullptr;
    Chip* m_verdict;
    QLabel* m_title;
    QPushButton* m_replayChange = nullptr;
    QPushButton* m_replayBreak = nullptr;
    QPushButton* m_copy = nullptr;
    QCheckBox* m_whole;
    QTabWidget* m_tabs;
    TextPane* m_sheet;
    BeforeAfter* m_beforeAfter;
    Job m_advising;
};

} // namespace lockscope::ui
