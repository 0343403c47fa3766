#pragma once

#include <QWidget>

class QChartView;

namespace lockscope::ui {

/// Stacked bars in the theme's colours. Every text given to it is plain.
class BarChart : public QWidget {
    Q_OBJECT

public:
    struct Series {
        QString name;
        QColor colour;
        QList<double> values; ///< One for each category.
    };
    struct Data {
        QString title;
        QStringList categories; ///< All different.
        std::vector<Series> series;
        bool legend = true;
    };

    explicit BarChart(Qt::Orientation bars = Qt::Vertical);

    void present(const Data& content);

Q_SIGNALS:
    void barClicked(int series, int category);

private:
    Qt::Orientation m_bars;
    QChartView* m_view = nullptr;
};

} // namespace lockscope::ui
