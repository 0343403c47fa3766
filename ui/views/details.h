#pragma once

#include "ui/state/document.h"

#include <QTabWidget>

namespace lockscope::ui {

/// The tabs under the pictures. Each shows only for a recording that has something for it.
class Details : public QTabWidget {
    Q_OBJECT

public:
    explicit Details(Document& document);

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
