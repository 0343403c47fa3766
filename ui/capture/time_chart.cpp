#include "ui/capture/time_chart.h"

#include "ui/widgets/parts.h"

#include <QChartView>
#include <QDateTime>
#include <QDateTimeAxis>
#include <QGraphicsLayout>
#include <QLegendMarker>
#include <QLineSeries>
#include <QMouseEvent>
#include <QScatterSeries>
#include <QValueAxis>

#include <cmath>

namespace lockscope::ui {
namespace {

/// A stretch of time too short to tell apart on the screen.
struct TimeSlice {
    double time = 0;
    double mostWaiters = 0;
    double longest = 0;
    double deadlocks = 0;
    const Moment* last = nullptr;
};

std::vector<TimeSlice> slicesOf(const Recording& recording, std::int64_t span)
{
    constexpr std::int64_t mostSlices = 300;
    const auto width = std::max<std::int64_t>(span / mostSlices, 1);
    std::vector<TimeSlice> slices;
    for (const auto& moment : recording.moments) {
        if (slices.empty() || moment.time / width != slices.back().last->time / width)
            slices.push_back({static_cast<double>(moment.time)});
        auto& slice = slices.back();
        slice.mostWaiters = std::max<double>(slice.mostWaiters, moment.waiters);
        slice.longest = std::max(slice.longest, moment.longestWaitSeconds);
        slice.deadlocks += moment.kind == MomentKind::Deadlock ? 1 : 0;
        slice.last = &moment;
    }
    return slices;
}

/// An even top, so that the tick in the middle is a whole number.
double topFor(std::initializer_list<const QList<QPointF>*> lines)
{
    double highest = 1;
    for (const auto* line : lines)
        for (const auto& point : *line)
            highest = std::max(highest, point.y());
    return 2 * std::ceil(highest * 0.55);
}

} // namespace

/// Keeps the painted chart, so that moving the mark over it costs little.
class TimeChart::View : public QChartView {
public:
    View()
    {
        connect(scene(), &QGraphicsScene::changed, this, [this] {
            m_painted = {};
            viewport()->update();
        });
    }

    std::int64_t marked = 0;

protected:
    void paintEvent(QPaintEvent*) override
    {
        if (const auto pixels = viewport()->size() * devicePixelRatioF(); m_painted.size() != pixels) {
            m_painted = QPixmap(pixels);
            m_painted.setDevicePixelRatio(devicePixelRatioF());
            m_painted.fill(theme().surface);
            QPainter painter(&m_painted);
            painter.setRenderHints(renderHints());
            render(&painter, viewport()->rect(), viewport()->rect());
        }
        QPainter painter(viewport());
        painter.drawPixmap(0, 0, m_painted);
        const auto plot = chart()->plotArea();
        if (marked != 0)
            painter.fillRect(
                QRectF(chart()->mapToPosition({static_cast<double>(marked), 0}).x(), plot.top(), 1, plot.height()),
                theme().text);
    }

private:
    QPixmap m_painted;
};

TimeChart::TimeChart()
{
    makeColumn(this, 0, 0);
    setMinimumSize(240, 110);
}

void TimeChart::build()
{
    m_view = new View;
    m_view->setRenderHint(QPainter::Antialiasing);
    m_view->setAccessibleName(tr("Waiters, longest wait and deadlocks over time"));
    m_view->setToolTip(tr("Click or drag to go to that time"));
    m_view->viewport()->installEventFilter(this);
    layout()->addWidget(m_view);
    auto* chart = m_view->chart();
    chart->setBackgroundRoundness(0);
    chart->setMargins({2, 0, 2, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->legend()->setFont(textFont(11));
    chart->legend()->setMarkerShape(QLegend::MarkerShapeFromSeries);
    chart->legend()->layout()->setContentsMargins(0, 0, 0, 0);
    chart->addAxis(m_time = new QDateTimeAxis, Qt::AlignBottom);
    chart->addAxis(m_counts = new QValueAxis, Qt::AlignLeft);
    chart->addAxis(m_seconds = new QValueAxis, Qt::AlignRight);
    m_time->setTickCount(3);
    m_time->setGridLineVisible(false);
    m_counts->setLabelFormat("%.0f");
    m_seconds->setLabelFormat(tr("%.0f s"));
    const auto add = [&](QXYSeries* series, const QString& name, QValueAxis* axis) {
        series->setName(name);
        chart->addSeries(series);
        series->attachAxis(m_time);
        series->attachAxis(axis);
        axis->setTickCount(3);
        return series;
    };
    m_waiters = add(new QLineSeries, tr("Waiters"), m_counts);
    m_longest = add(new QLineSeries, tr("Longest wait"), m_seconds);
    m_deadlocks = add(new QScatterSeries, tr("Deadlocks kept"), m_counts);
    m_deadlocks->setMarkerSize(9);
}

void TimeChart::recolour()
{
    auto* chart = m_view->chart();
    chart->setBackgroundBrush(theme().surface);
    chart->legend()->setLabelColor(theme().text);
    for (auto* axis : chart->axes()) {
        axis->setLabelsFont(textFont(11));
        axis->setLabelsColor(theme().muted);
        axis->setGridLineColor(theme().border);
        axis->setLineVisible(false);
        axis->setTruncateLabels(false);
    }
    // Wider pens miss the fast stroker, and a long capture then takes 200 ms to paint.
    m_waiters->setPen(QPen(theme().accent, 1));
    m_longest->setPen(QPen(theme().warning, 1, Qt::DashLine));
    m_deadlocks->setPen(QPen(theme().surface));
    m_deadlocks->setBrush(theme().danger);
}

void TimeChart::present(const Recording& recording, std::int64_t now)
{
    if (recording.moments.empty())
        return;
    const Shown shown{recording.moments.size(), recording.moments.front().time, recording.moments.back().time, now,
                      &theme()};
    if (std::exchange(m_shown, shown) == shown)
        return;
    if (!m_view)
        build();
    recolour();
    constexpr std::int64_t shortestSpan = 10'000;
    constexpr double millisecondsPerSecond = 1000;
    const auto start = recording.moments.front().time;
    now = std::max(now, recording.moments.back().time);
    const auto span = std::max(now - start, shortestSpan);
    QList<QPointF> waiters;
    QList<QPointF> longest;
    QList<QPointF> deadlocks;
    const auto slices = slicesOf(recording, span);
    for (std::size_t i = 0; i < slices.size(); ++i) {
        const auto& slice = slices[i];
        const double until = i + 1 < slices.size() ? slices[i + 1].time : static_cast<double>(now);
        // A deadlock or a timeout is over at once. Other waits last until the next moment.
        const bool lasts = slice.last->kind != MomentKind::Deadlock && slice.last->kind != MomentKind::Timeout;
        const double count = lasts ? slice.last->waiters : 0;
        const double seconds = count > 0 ? slice.last->longestWaitSeconds : 0;
        waiters << QPointF(slice.time, slice.mostWaiters) << QPointF(slice.time, count) << QPointF(until, count);
        longest << QPointF(slice.time, slice.longest) << QPointF(slice.time, seconds)
                << QPointF(until, count > 0 ? seconds + (until - slice.time) / millisecondsPerSecond : 0);
        if (slice.deadlocks > 0)
            deadlocks << QPointF(slice.time, slice.deadlocks);
    }
    constexpr std::int64_t day = 86'400'000;
    m_time->setFormat(span > day ? "MM-dd HH:mm" : "HH:mm:ss");
    m_time->setRange(QDateTime::fromMSecsSinceEpoch(start), QDateTime::fromMSecsSinceEpoch(start + span));
    m_counts->setRange(0, topFor({&waiters, &deadlocks}));
    m_seconds->setRange(0, topFor({&longest}));
    m_waiters->replace(waiters);
    m_longest->replace(longest);
    m_deadlocks->replace(deadlocks);
}

void TimeChart::mark(std::int64_t time)
{
    if (m_view && std::exchange(m_view->marked, time) != time)
        m_view->viewport()->update();
}

bool TimeChart::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseMove)
        return QWidget::eventFilter(watched, event);
    const auto* mouse = static_cast<QMouseEvent*>(event);
    if (!mouse->buttons().testFlag(Qt::LeftButton))
        return false;
    Q_EMIT timePicked(qRound64(m_view->chart()->mapToValue(m_view->mapToScene(mouse->pos()), m_waiters).x()));
    return true;
}

} // namespace lockscope::ui
