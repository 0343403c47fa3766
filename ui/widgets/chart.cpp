#include "ui/widgets/chart.h"

#include "ui/widgets/parts.h"

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHorizontalStackedBarSeries>
#include <QStackedBarSeries>
#include <QToolTip>
#include <QValueAxis>

#include <cmath>

namespace lockscope::ui {
namespace {

/// 1, 2 or 5 times a power of ten, so that the axis has about four whole-numbered ticks.
double tickFor(double highest)
{
    const double power = std::pow(10, std::floor(std::log10(std::max(highest / 4, 1.0))));
    for (const int factor : {1, 2, 5})
        if (highest <= 4 * factor * power)
            return factor * power;
    return 10 * power;
}

QValueAxis* makeCountAxis(const BarChart::Data& content)
{
    double highest = 1;
    for (int i = 0; i < content.categories.size(); ++i) {
        double sum = 0;
        for (const auto& series : content.series)
            sum += series.values.value(i);
        highest = std::max(highest, sum);
    }
    auto* axis = new QValueAxis;
    const double tick = tickFor(highest);
    axis->setRange(0, std::ceil(highest / tick) * tick);
    axis->setTickCount(qRound(axis->max() / tick) + 1);
    axis->setLabelFormat("%.0f");
    axis->setGridLineColor(theme().border);
    return axis;
}

} // namespace

BarChart::BarChart(Qt::Orientation bars) : m_bars(bars)
{
    makeColumn(this, 0, 0);
    setMinimumHeight(90);
}

void BarChart::present(const Data& content)
{
    if (!m_view) {
        m_view = new QChartView;
        m_view->setRenderHint(QPainter::Antialiasing);
        layout()->addWidget(m_view);
    }
    const bool upright = m_bars == Qt::Vertical;
    auto* bars = upright ? static_cast<QAbstractBarSeries*>(new QStackedBarSeries) : new QHorizontalStackedBarSeries;
    bars->setBarWidth(0.66);
    for (const auto& series : content.series) {
        auto* set = new QBarSet(series.name.toHtmlEscaped());
        set->append(series.values);
        set->setColor(series.colour);
        set->setPen(Qt::NoPen);
        const int position = bars->count();
        // Queued, since a receiver may well replace this chart.
        connect(
            set, &QBarSet::clicked, this, [this, position](int category) { Q_EMIT barClicked(position, category); },
            Qt::QueuedConnection);
        connect(set, &QBarSet::hovered, this, [series, categories = content.categories](bool over, int category) {
            const auto tip =
                QString("%1\n%2: %3")
                    .arg(series.name, categories.value(category), QString::number(series.values.value(category)));
            QToolTip::showText(QCursor::pos(), over ? plainTip(tip.toStdString()) : QString());
        });
        bars->append(set);
    }
    auto* chart = new QChart;
    chart->addSeries(bars);
    auto* categories = new QBarCategoryAxis;
    for (const auto& category : content.categories)
        categories->append(category.toHtmlEscaped());
    categories->setGridLineVisible(false);
    categories->setTruncateLabels(false);
    const auto attach = [&](QAbstractAxis* axis, bool below) {
        axis->setLabelsFont(textFont(11));
        axis->setLabelsColor(theme().muted);
        axis->setLineVisible(false);
        chart->addAxis(axis, below ? Qt::AlignBottom : Qt::AlignLeft);
        bars->attachAxis(axis);
    };
    attach(categories, upright);
    auto* counts = makeCountAxis(content);
    const double highest = counts->max();
    attach(counts, !upright);
    counts->setRange(0, highest);
    chart->setTitle(content.title.toHtmlEscaped());
    chart->setTitleFont(textFont(12, QFont::DemiBold));
    chart->setTitleBrush(theme().muted);
    chart->setBackgroundBrush(theme().surface);
    chart->setBackgroundRoundness(0);
    chart->setMargins({6, 2, 12, 2});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->legend()->setVisible(content.legend);
    chart->legend()->setAlignment(Qt::AlignRight);
    chart->legend()->setFont(textFont(11));
    chart->legend()->setLabelColor(theme().text);
    const std::unique_ptr<QChart> old(m_view->chart());
    m_view->setChart(chart);
    m_view->setAccessibleName(content.title);
}

} // namespace lockscope::ui
