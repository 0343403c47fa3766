#pragma once

#include "core/model/recording.h"

#include <QWidget>

class QChartView;
class QDateTimeAxis;
class QValueAxis;
class QXYSeries;

namespace lockscope::ui {

/// Waiters, the longest wait and deadlocks over the time of a capture.
class TimeChart : public QWidget {
    Q_OBJECT

public:
    TimeChart();

    /// `now` carries the last moment on to the present. `marked` is the time that is being looked at; 0 for none.
    void present(const Recording& recording, std::int64_t now, std::int64_t marked);

Q_SIGNALS:
    void timePicked(qint64 time);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void build();
    void recolour();

    QChartView* m_view = nullptr;
    QXYSeries* m_waiters = nullptr;
    QXYSeries* m_longest = nullptr;
    QXYSeries* m_deadlocks = nullptr;
    QXYSeries* m_mark = nullptr;
    QDateTimeAxis* m_time = nullptr;
    QValueAxis* m_counts = nullptr;
    QValueAxis* m_seconds = nullptr;
};

} // namespace lockscope::ui
