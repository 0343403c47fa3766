#pragma once

#include "core/base/model/recording.h"

#include "ui/render/theme.h"
#include <QWidget>

class QDateTimeAxis;

class QValueAxis;
class QXYSeries;

namespace lockscope::ui {

/// Waiters, the longest wait and deadlocks over the time of a capture.
class TimeChart : public QWidget {
    Q_OBJECT

public:
    TimeChart();

    /// `now` carries the last moment on to the present.
    void present(const Recording& recording, std::int64_t now);
    /// Marks the time that is being looked at; 0 for none.
    void mark(std::int64_t time);

Q_SIGNALS:
    void timePicked(qint64 time);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class View;
    /// What the lines were drawn from.
    struct Shown {
        std::size_t moments = 0;
        std::int64_t first = 0;
        std::int64_t last = 0;
        std::int64_t now = 0;
        const Theme* colours = nullptr;

        bool operator==(const Shown&) const = default;
    };

    void build();
    void recolour();

    View* m_view = nullptr;
    QXYSeries* m_waiters = nullptr;
    QXYSeries* m_longest = nullptr;
    QXYSeries* m_deadlocks = nullptr;

    Shown m_shown;
    QDateTimeAxis* m_time = nullptr;
    QValueAxis* m_counts = nullptr;
    QValueAxis* m_seconds = nullptr;
};

} // namespace lockscope::ui
