#pragma once

#include "ui/state/document.h"

#include <QTabWidget>

namespace lockscope::ui {

/// The tabs under the pictures. Each shows only for a recording that has something for it.
class Details : public QTabWidget {
    Q_OBJECT

public:
    explicit Details(Document& document);

    void addForReplays(QWidget* page, const QString& title) { m_forReplays.push_back(addTab(page, title)); }

private:
    QWidget* makeLocks();
    QWidget* makeSessions();
    QWidget* makeStepTable(bool plan);
    QWidget* makeData();
    QWidget* makeChart();
    /// The picked step, or else the one that has just moved.
    const StepRecord* stepInSight() const;

    Document& m_document;
    std::vector<int> m_forReplays;
};

} // namespace lockscope::ui
