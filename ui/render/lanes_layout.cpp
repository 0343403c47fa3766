#include "ui/render/lanes_layout.h"

#include "core/base/model/describe.h"
#include "ui/render/qt_text.h"
#include "ui/render/sql_text.h"

#include <QCoreApplication>

#include <cmath>

namespace lockscope::ui {
namespace {

struct LaneWords {
    Q_DECLARE_TR_FUNCTIONS(LaneWords)
};

constexpr double rightMargin = 14;
constexpr double connectorRoom = 18;
constexpr double stairHeight = 19;

/// What each row's locks add to its remark.
std::vector<QStringList> remarksOf(const Lanes& lanes)
{
    auto remarks = mapped(lanes.rows, [](const Lanes::Row& row) {
        QStringList parts;
        if (row.guessed && row.kind == Lanes::Row::Kind::Statement)
            parts << LaneWords::tr("guessed");
        return row.remark.empty() ? parts : parts << oneLine(row.remark);
    });
    for (const auto& bar : lanes.bars) {
        const auto row = static_cast<std::size_t>(bar.asked);
        if (lanes.rows[row].lane != bar.lane || lanes.rows[row].kind != Lanes::Row::Kind::Statement)
            continue;
        if (bar.waited())
            remarks[row] << LaneWords::tr("waits");
        if (bar.paused)
            remarks[row] << LaneWords::tr("first in line");
        if (bar.guessed)
            remarks[row] << LaneWords::tr("probably took the lock");
        if (!bar.lock.origin.empty())
            remarks[row] << LaneWords::tr("lock of %1").arg(oneLine(bar.lock.origin, 80));
        remarks[row].removeDuplicates();
    }
    return remarks;
}

} // namespace

LanesLayout::LanesLayout(const Lanes& lanes, const Catalog& catalog, QSizeF room)
{
    for (const auto& session : lanes.sessions)
        badgeWidth = std::max({badgeWidth, 22.0, chipWidth(oneLine(session, 14)) - 4});
    facing = lanes.sessions.size() == 2 && room.width() >= 820;
    placeAcross(lanes, measureColumns(lanes, catalog, room.width()), room.width());
    notes = QStringList(static_cast<qsizetype>(lanes.notes.size()));
    std::ranges::transform(lanes.notes, notes.begin(), printable);
    const double footer = 14 + lineHeight * static_cast<double>(notes.size());
    placeRows(lanes, room.height() - footer);
    size.setHeight(bottom + footer);
}

double LanesLayout::measureColumns(const Lanes& lanes, const Catalog& catalog, double room)
{
    const auto measure = [&] {
        double total = 0;
        columns.clear();
        for (const auto& each : lanes.columns) {
            Column column{.width = each.tracks * trackWidth + 10,
                          .place = oneLine(placeName(each.lock), 140),
                          .name = oneLine(columnName(each, catalog), 140)};
            if (!stairs)
                column.width = std::max({column.width, 70.0, textWidth(column.place, textFont(11)) + 14,
                                         textWidth(column.name, codeFont(12)) + 14});
            total += column.width + 4;
            columns.push_back(column);
        }
        return total;
    };
    if (const double total = measure(); total <= room * (facing ? 0.33 : room < 820 ? 0.36 : 0.45))
        return total;
    stairs = true;
    if (const double total = measure(); total <= room * 0.3)
        return total;
    trackWidth = 22;
    return measure();
}

void LanesLayout::placeAcross(const Lanes& lanes, double columnsWidth, double room)
{
    constexpr double narrowestCard = 230;
    constexpr double widestCard = 600;
    const double spare = room - gutter - columnsWidth - connectorRoom - rightMargin;
    double x = gutter;
    if (facing) {
        const double width = std::clamp((spare - connectorRoom) / 2, narrowestCard, widestCard);
        x += width + connectorRoom;
        lanesAcross = {{gutter, 0, width, 0}, {x + columnsWidth + connectorRoom - 4, 0, width, 0}};
    } else {
        const auto steps = std::max(1.0, static_cast<double>(lanes.sessions.size()) - 1);
        const double indent = std::clamp((spare - 500) / steps, std::min(16.0, 64 / steps), 150.0);
        const double width = std::clamp(spare - indent * steps, narrowestCard, widestCard + badgeWidth);
        for (int i = 0; i < std::ssize(lanes.sessions); ++i)
            lanesAcross.emplace_back(gutter + columnsWidth + connectorRoom + i * indent, 0, width, 0);
    }
    size.setWidth(lanesAcross.back().right() + rightMargin - 1);
    double y = 4;
    for (auto& column : columns) {
        column.left = std::exchange(x, x + column.width + 4);
        column.label =
            stairs ? QRectF(column.left, std::exchange(y, y + stairHeight), size.width() - column.left - 4, stairHeight)
                   : QRectF(column.left, 4, column.width, 38);
    }
    header = stairs ? y + (facing ? 6 : 4) : columns.empty() && !facing ? 0 : 46;
    // The names run on over the right lane, whose badge needs a line of its own.
    if (stairs && facing)
        header += 22;
}

void LanesLayout::placeRows(const Lanes& lanes, double room)
{
    constexpr int mostLines = 4;
    const double letter = textWidth("0000000000", codeFont(12)) / 10;
    const auto remarks = remarksOf(lanes);
    double filled = header;
    for (std::size_t i = 0; i < lanes.rows.size(); ++i) {
        const auto& source = lanes.rows[i];
        Row row{lanesAcross[static_cast<std::size_t>(std::max(0, source.lane))], {}, remarks[i].join(" · ")};
        if (source.lane < 0)
            row.card.setRight(lanesAcross.back().right());
        const double text = row.card.width() - 20 - (facing ? 0 : badgeWidth + 4);
        if (source.kind == Lanes::Row::Kind::Statement)
            row.lines =
                wrappedCode(shortLine(source.sql), static_cast<int>(text / letter), mostLines + (text < 300 ? 1 : 0));
        const auto lines = std::max<qsizetype>(1, row.lines.size() + (row.remark.isEmpty() ? 0 : 1));
        row.card.setHeight(2 * padding + lineHeight * static_cast<double>(lines));
        filled += row.card.height();
        rows.push_back(std::move(row));
    }
    constexpr double usualRow = 2 * padding + 1.5 * lineHeight;
    // A short story spreads out, which makes its bars easier to follow.
    const double gap = std::floor(std::clamp((room - filled - usualRow * static_cast<double>(lanes.rowsToCome)) /
                                                 static_cast<double>(rows.size() + lanes.rowsToCome + 1),
                                             4.0, 26.0));
    bottom = header + 2;
    for (auto& row : rows) {
        row.card.moveTop(bottom + gap);
        bottom = row.card.bottom();
    }
}

double LanesLayout::trackCentre(const Lanes& lanes, const Lanes::Bar& bar) const
{
    const auto position = static_cast<std::size_t>(bar.column);
    const auto& column = columns[position];
    return std::round(column.left + column.width / 2 +
                      (bar.track - (lanes.columns[position].tracks - 1) / 2.0) * trackWidth);
}

std::size_t LanesLayout::rowAt(double y) const
{
    return static_cast<std::size_t>(
        std::ranges::partition_point(rows, [y](const Row& row) { return row.card.bottom() < y; }) - rows.begin());
}

} // namespace lockscope::ui
