#pragma once

#include "core/search/scan/report.h"
#include "ui/state/job.h"

#include <QWidget>

namespace lockscope::ui {

/// Which templates deadlock with which: the templates at the left, each joined to the tables that it deadlocks over.
class ClashMap : public QWidget {
    Q_OBJECT

public:
    ClashMap();

    void present(std::shared_ptr<const scan::Report> report);
    void highlight(int finding);
    bool drawing() const { return m_job.running(); }
    /// Empty until the finding is drawn.
    QRectF boxOfFinding(std::size_t finding) const;

Q_SIGNALS:
    void pointedAt(int finding);
    void opened(int finding);
    void failed(const QString& message);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// The boxes' vertical centres, by position in the report.
    struct Layout {
        std::shared_ptr<const scan::Report> report;
        std::map<std::size_t, double> templates;
        std::map<std::size_t, double> findings;
        std::multimap<std::size_t, std::size_t> joins; ///< From a finding to its templates.
        double height = 0;
    };

    static QString partiesOf(const scan::Finding& finding);
    static Layout layOut(std::shared_ptr<const scan::Report> report, const std::stop_token& stop);
    QRectF boxOfTemplate(std::size_t position) const;
    int findingAt(QPointF point) const;

    Layout m_layout;
    int m_highlighted = -1;
    Job m_job;
};

} // namespace lockscope::ui
