#pragma once

#include "ui/state/document.h"

namespace lockscope::ui {

class Drawer;

/// The tables in the drawer under the picture. Each is offered only for a recording that has something for it.
class Details : public QObject {
    Q_OBJECT

public:
    /// The drawer owns it.
    Details(Document& document, Drawer* drawer);

private:
    QWidget* makeLocks();
    QWidget* makeSessions();
    QWidget* makeStepTable(bool plan);
    QWidget* makeData();
    QWidget* makeChart();
    /// The picked step, or else the one that has just moved.
    const StepRecord* stepInSight() const;

    Document& m_document;
};

} // namespace lockscope::ui
