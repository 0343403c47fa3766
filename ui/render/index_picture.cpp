#include "core/base/model/describe.h"
#include "core/present/outline/readable_sql.h"
#include "ui/render/picture.h"
#include "ui/render/qt_text.h"

#include <QCoreApplication>
#include <QPainter>

namespace lockscope::ui {
namespace {

class IndexPicture : public Picture {
    Q_DECLARE_TR_FUNCTIONS(IndexPicture)

public:
    explicit IndexPicture(PictureContent scene)
        : m_content(std::move(scene)), m_rows(buildIndexMap(*m_content.frame, *m_content.catalog, m_content.options))
    {
        for (const auto& row : m_rows)
            for (const auto& session : row.sessions)
                m_badgeWidth = std::max(m_badgeWidth, chipWidth(oneLine(session, 12)) - 4);
        double top = 4;
        for (const auto& row : m_rows)
            top = place(row, top) + 8;
        if (!m_rows.empty())
            size = {m_right + margin, top};
    }

    void paint(QPainter& painter, const Look& look) const override
    {
        const auto& theme = look.theme;
        const auto visible = painter.hasClipping() ? painter.clipBoundingRect() : QRectF({}, size);
        for (std::size_t i = 0; i < m_rows.size(); ++i) {
            const auto& row = m_rows[i];
            const auto& cells = m_cells[i];
            const QRectF title(visible.left() + margin, cells.front().top() - titleHeight, size.width(),
                               titleHeight - 2);
            const auto name = oneLine(placeName(row.place));
            paintText(painter, title, name, textFont(11, QFont::DemiBold), theme.text);
            paintText(painter, title.translated(chipWidth(name) - 8, 0), oneLine(row.columns), textFont(11),
                      theme.muted);
            painter.setPen(QPen(theme.tint(theme.muted, 0.45), 1.2));
            const double middle = cells.front().center().y();
            painter.drawLine(QPointF(cells.front().left() - gapWidth, middle), QPointF(cells.back().left(), middle));
            for (std::size_t cell = 0; cell < cells.size(); ++cell)
                if (cells[cell].intersects(visible))
                    paintCell(painter, row, row.cells[cell], cells[cell], look);
        }
        for (const auto& lane : m_lanes)
            painter.fillRect(lane.area.intersected(visible), theme.raised);
        for (const auto& mark : m_marks)
            if (mark.area.intersects(visible))
                paintMark(painter, mark, look);
        for (const auto& lane : m_lanes)
            painter.fillRect(
                QRectF(visible.left(), lane.area.y() - 1, margin + m_badgeWidth + 2, lane.area.height() + 2),
                theme.surface);
        for (const auto& lane : m_lanes)
            paintBadge(painter, QRectF(visible.left() + margin, lane.area.y(), m_badgeWidth, lane.area.height()),
                       oneLine(lane.session), theme.session(m_content.slot(lane.session)), theme);
        for (const auto& note : m_notes)
            paintText(painter, note.area.translated(visible.left(), 0), note.text, textFont(11), theme.muted);
    }

private:
    using Cell = IndexRow::Cell;

    struct Lane {
        QRectF area;
        std::string session;
    };
    struct Note {
        QRectF area;
        QString text;
    };
    struct Mark {
        QRectF area;
        double recordLeft = 0; ///< Where its gap ends and its record starts.
        const Lock* lock = nullptr;
        bool sample = false; ///< Stands for scattered locks in a fold.
    };

    static constexpr double margin = 14;
    static constexpr double gapWidth = 44;
    static constexpr double titleHeight = 19;
    static constexpr double cellHeight = 23;
    static constexpr double laneHeight = 16;

    static Lock recordOf(const IndexRow& row, const Cell& cell)
    {
        auto record = row.place;
        record.key = cell.record.key;
        return record;
    }

    static QString labelOf(const Cell& cell) { return oneLine(elideMiddle(cell.label, 24)); }

    static QString describeCell(const Cell& cell)
    {
        switch (cell.kind) {
        case Cell::Kind::Fold: return tr("%1. Click to show them one by one.").arg(qs(cell.label));
        case Cell::Kind::Unknown: return tr("There may be records here that the source does not show.");
        case Cell::Kind::End:
            return tr("The supremum: the end of the index, which names the gap after the last record.");
        case Cell::Kind::Record: break;
        }
        return cell.record.state == RecordState::Inserted
                   ? tr("%1: inserted, and not yet committed").arg(qs(cell.label))
               : cell.record.state == RecordState::Deleted ? tr("%1: marked as deleted").arg(qs(cell.label))
                                                           : qs(cell.label);
    }

    double place(const IndexRow& row, double top)
    {
        const QFontMetricsF code(codeFont(11));
        auto& cells = m_cells.emplace_back();
        double x = margin + m_badgeWidth + 4;
        for (const auto& cell : row.cells) {
            const double least = cell.kind == Cell::Kind::Record ? 48 : 30;
            cells.emplace_back(x + gapWidth, top + titleHeight,
                               std::max(least, code.horizontalAdvance(labelOf(cell)) + 12), cellHeight);
            x = cells.back().right();
            const auto* first = cell.locks.empty() ? nullptr : m_content.frame->lock(cell.locks.front());
            const bool folded = cell.kind == Cell::Kind::Fold;
            targets.push_back({cells.back(), first && !folded ? Selection::ofResource(first->resource()) : Selection(),
                               describeCell(cell).toStdString(),
                               cell.kind == Cell::Kind::Record ? std::optional(recordOf(row, cell)) : std::nullopt,
                               folded ? row.id() : ""});
        }
        const double titleWidth = chipWidth(oneLine(placeName(row.place) + row.columns));
        if (m_content.options.unfolded.contains(row.id()))
            targets.push_back({{margin, top, x, titleHeight},
                               {},
                               tr("Click to fold the records again.").toStdString(),
                               {},
                               row.id()});
        m_right = std::max({m_right, x, margin + titleWidth});
        top = cells.front().bottom();
        for (const auto& session : row.sessions)
            top = placeLane(row, session, top + 3);
        if (row.sessionsLeftOut == 0)
            return top;
        const auto note = tr("More sessions that hold or wait here: %1").arg(row.sessionsLeftOut);
        m_notes.push_back({{margin, top + 3, chipWidth(note), laneHeight}, note});
        m_right = std::max(m_right, m_notes.back().area.right());
        return m_notes.back().area.bottom();
    }

    /// A session's locks that would cover each other go on lines of their own.
    double placeLane(const IndexRow& row, const std::string& session, double top)
    {
        const auto& cells = m_cells.back();
        int lines = 1;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            int gapLines = 0;
            int recordLines = 0;
            for (const int position : row.cells[i].locks) {
                const auto* lock = m_content.frame->lock(position);
                if (lock->session != session)
                    continue;
                if (row.cells[i].mixed) {
                    m_marks.push_back({{cells[i].left(), top, cells[i].width(), laneHeight}, 0, lock, true});
                    continue;
                }
                const bool onGap = lock->kind != LockKind::Record;
                const int line = std::max(onGap ? gapLines : 0, lock->coversRecord() ? recordLines : 0);
                gapLines = onGap ? line + 1 : gapLines;
                recordLines = lock->coversRecord() ? line + 1 : recordLines;
                lines = std::max(lines, line + 1);
                const QRectF area(
                    QPointF(cells[i].left() - (onGap ? gapWidth : 0), top + line * (laneHeight + 1)),
                    QSizeF((onGap ? gapWidth : 0) + (lock->coversRecord() ? cells[i].width() : 0), laneHeight));
                m_marks.push_back({area, cells[i].left(), lock});
                targets.push_back({area, Selection::ofLock(*lock), describeLock(*lock, *m_content.catalog)});
                if (!lock->granted || focus == 0)
                    focus = area.right();
            }
        }
        const double height = lines * (laneHeight + 1) - 1;
        m_lanes.push_back({{margin, top, cells.back().right() - margin, height}, session});
        return top + height;
    }

    static void paintCell(QPainter& painter, const IndexRow& row, const Cell& cell, const QRectF& area,
                          const Look& look)
    {
        const auto& theme = look.theme;
        const bool isRecord = cell.kind == Cell::Kind::Record;
        const auto outline = cell.record.state == RecordState::Inserted ? theme.good : theme.tint(theme.muted, 0.45);
        paintBox(painter, area, isRecord ? 5 : cellHeight / 2, isRecord ? theme.surface : theme.raised,
                 cell.kind == Cell::Kind::Unknown ? QPen(outline, 1, Qt::DashLine)
                 : isRecord                       ? QPen(outline, 1.2)
                                                  : QPen(theme.border));
        auto font = isRecord ? codeFont(11) : textFont(11);
        font.setStrikeOut(cell.record.state == RecordState::Deleted);
        font.setItalic(cell.record.state == RecordState::Inserted);
        paintText(painter, area.adjusted(4, 0, -4, 0), labelOf(cell), font,
                  isRecord && !cell.locks.empty() ? theme.text : theme.muted, Qt::AlignHCenter);
        if (isRecord && std::ranges::any_of(look.breakpoints,
                                            [&](const Lock& each) { return sameRecord(each, recordOf(row, cell)); }))
            paintBox(painter, QRectF(area.topLeft() - QPointF(5, 3), QSizeF(12, 12)), 6, theme.danger,
                     QPen(theme.surface, 1.5));
    }

    void paintMark(QPainter& painter, const Mark& mark, const Look& look) const
    {
        const auto& theme = look.theme;
        const auto& lock = *mark.lock;
        const auto& area = mark.area;
        const auto colour = theme.session(m_content.slot(lock.session));
        if (mark.sample) {
            paintBox(painter, area, 4, theme.tint(colour, 0.16), Qt::NoPen);
            return paintText(painter, area, tr("some locked"), textFont(11, QFont::DemiBold), colour, Qt::AlignHCenter);
        }
        const bool loud = lock.granted && lock.exclusive();
        const auto fill = loud ? colour : lock.granted ? theme.tint(colour, 0.25) : theme.surface;
        const QPen outline(colour, 1.2, lock.granted ? Qt::SolidLine : Qt::DashLine);
        if (look.selection.lights(lock))
            paintBox(painter, area.adjusted(-3, -3, 3, 3), 6, theme.tint(theme.accent, 0.45), Qt::NoPen);
        const auto font = textFont(11, QFont::Bold);
        if (lock.kind == LockKind::InsertIntention) {
            paintBox(painter, area.adjusted(1, 0, -1, 0), laneHeight / 2, fill, outline);
            return paintText(painter, area, tr("insert"), font, loud ? theme.surface : colour, Qt::AlignHCenter);
        }
        if (lock.coversGap()) {
            const QRectF gap(area.left() + 1, area.top() + 1, gapWidth - 1, laneHeight - 2);
            paintBox(painter, gap, 1.5, lock.granted ? theme.tint(colour, 0.14) : theme.surface, outline);
            paintText(painter, gap, lock.coversRecord() ? tr("gap") : tr("%1 gap").arg(qs(lock.mode)), font, colour,
                      Qt::AlignHCenter);
        }
        if (!lock.coversRecord())
            return;
        const QRectF block(QPointF(mark.recordLeft, area.top()), area.bottomRight());
        paintBox(painter, block, 4, fill, outline);
        const auto mode = qs(lock.mode);
        auto text = lock.paused     ? tr("%1 paused").arg(mode)
                    : !lock.granted ? tr("%1 waits").arg(mode)
                    : lock.inferred ? tr("%1 inferred").arg(mode)
                                    : mode;
        if (textWidth(text, font) > block.width())
            text = lock.granted ? "(" + mode + ")" : mode;
        paintText(painter, block, text, font, loud ? theme.surface : colour, Qt::AlignHCenter);
    }

    PictureContent m_content;
    std::vector<IndexRow> m_rows;
    std::vector<std::vector<QRectF>> m_cells;
    std::vector<Lane> m_lanes;
    std::vector<Note> m_notes;
    std::vector<Mark> m_marks;
    double m_badgeWidth = 20;
    double m_right = 0;
};

} // namespace

std::shared_ptr<const Picture> drawIndexMap(const PictureContent& scene)
{
    return std::make_shared<IndexPicture>(scene);
}

} // namespace lockscope::ui
