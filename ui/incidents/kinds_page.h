#pragma once

#include "ui/state/case.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace lockscope::ui {

class BarChart;
class Drawer;
class KindList;
class TextTable;

/// What went wrong and how often: many deadlocks as a few kinds. Picking one moves the incidents to an example of it.
class KindsPage : public QWidget {
    Q_OBJECT

public:
    explicit KindsPage(Case& open);

    void addButton(QWidget* button);
    void resetLayout();

Q_SIGNALS:
    /// The user wants to see the locks of the deadlock that is picked.
    void opened();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();
    void refresh();
    void followPosition();
    /// Lists the kind's deadlocks whose time starts like `period`.
    void listExamples(int kind, const std::string& period = {});
    void pickKind(int kind, const std::string& period = {});

    Case& m_case;
    Document& m_document;
    QHBoxLayout* m_heading;
    QLabel* m_summary;
    QLabel* m_sources;
    QLabel* m_examplesCaption;
    KindList* m_kinds;
    TextTable* m_examples;
    TextTable* m_gone;
    BarChart* m_overTime;
    BarChart* m_byTable;
    Drawer* m_drawer = nullptr;
    Strings m_periods;
    std::vector<int> m_listed; ///< Positions in the recording's deadlocks.
};

} // namespace lockscope::ui
