#pragma once

#include "core/present/outline/lanes.h"

#include <QRectF>
#include <QStringList>

namespace lockscope::ui {

/// Where the parts of lanes stand in a given room. Two sessions face each other across the columns; more than two, or
/// two with little room, are staggered beside them, which works since each row has only one statement.
struct LanesLayout {
    static constexpr double gutter = 38;
    static constexpr double lineHeight = 17;
    static constexpr double padding = 5;

    struct Row {
        QRectF card;
        QStringList lines;
        QString remark;

        /// The height at which its bars start and end.
        double anchor() const { return card.top() + padding + lineHeight / 2; }
        /// A wait starts at its last line, since a statement takes what it can before it waits.
        double lastLine() const { return card.bottom() - padding - lineHeight / 2; }
    };
    struct Column {
        double left = 0;
        double width = 0;
        QString place;
        QString name;
        QRectF label;
    };

    LanesLayout(const Lanes& lanes, const Catalog& catalog, QSizeF room);

    double trackCentre(const Lanes& lanes, const Lanes::Bar& bar) const;
    /// The first row that reaches below this height.
    std::size_t rowAt(double y) const;

    bool facing = false;
    bool stairs = false; ///< The columns are too thin for their names, which stand one under the other.
    double header = 0;
    double trackWidth = 30;
    double badgeWidth = 0; ///< Of a session's name.
    double bottom = 0;     ///< Of the last row.
    QSizeF size;
    std::vector<QRectF> lanesAcross; ///< Only the left and the width count.
    std::vector<Column> columns;
    std::vector<Row> rows;
    QStringList notes;

private:
    double measureColumns(const Lanes& lanes, const Catalog& catalog, double room);
    void placeAcross(const Lanes& lanes, double columnsWidth, double room);
    void placeRows(const Lanes& lanes, double room);
};

} // namespace lockscope::ui
