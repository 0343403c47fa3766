#pragma once

#include "ui/state/debugger.h"

#include <QWidget>

class QLabel;
class QSlider;
class QTabBar;
class QToolButton;

namespace lockscope::ui {

class PictureView;

/// The main picture: lanes for when, the graph for who waits for whom, or the index map for where.
class Pictures : public QWidget {
    Q_OBJECT

public:
    enum Choice { ShowLanes, ShowGraph, ShowIndexMap };

    Pictures(Document& document, Debugger& debugger, Choice first);

    void choose(Choice choice);
    void setPresenting(bool presenting);
    void reset();

Q_SIGNALS:
    void statementClicked();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();
    void showMoment();
    void toggleBreakpoint(const Lock& record);

    Document& m_document;
    Debugger& m_debugger;
    Choice m_first;
    bool m_presenting = false;
    QWidget* m_bar;
    QTabBar* m_tabs;
    QToolButton* m_beside;
    QLabel* m_hint;
    QSlider* m_slider;
    std::array<PictureView*, 3> m_views;
};

} // namespace lockscope::ui
