#pragma once

#include "ui/state/document.h"

#include <QWidget>

class QLabel;

namespace lockscope::ui {

class BarChart;
class TextTable;

/// Many deadlocks as a few groups of one shape, over time and by table. A click narrows down to single deadlocks.
class Triage : public QWidget {
    Q_OBJECT

public:
    explicit Triage(Document& document);

Q_SIGNALS:
    /// The document was moved to one deadlock.
    void drilledDown();

private:
    void refresh();
    void chartOverTime();
    void chartByTable();
    /// Lists the group's deadlocks whose time starts like `period`.
    void listExamples(int group, const std::string& period = {});

    /// The same, and the other views explain the first of them.
    void pickGroup(int group, const std::string& period = {});

    Document& m_document;
    QLabel* m_summary;
    QLabel* m_examplesCaption;
    TextTable* m_groups;
    TextTable* m_examples;
    BarChart* m_overTime;
    BarChart* m_byTable;
    int m_group = 0;
    Strings m_periods;
    std::vector<int> m_listed; ///< Positions in the recording's deadlocks.
};

} // namespace lockscope::ui
