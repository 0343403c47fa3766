#include "core/base/model/describe.h"
#include "ui/render/lanes_layout.h"
#include "ui/render/picture.h"
#include "ui/render/qt_text.h"
#include "ui/render/sql_text.h"

#include <QCoreApplication>
#include <QPainter>

namespace lockscope::ui {
namespace {

class LanesPicture : public Picture {
    Q_DECLARE_TR_FUNCTIONS(LanesPicture)

public:
    LanesPicture(Lanes lanes, PictureContent scene)
        : m_content(std::move(scene)), m_lanes(std::move(lanes)), m_layout(m_lanes, *m_content.catalog, m_content.room)
    {
        size = m_layout.size;
        pinned = m_layout.header;
        addTargets();
    }

    QRectF placeOf(int moment) const override
    {
        const auto row = lastRowOf(moment);
        return row < 0 ? QRectF(0, 0, 1, 1) : place(row).card;
    }

    void paint(QPainter& painter, const Look& look) const override
    {
        const auto& theme = look.theme;
        const auto visible = painter.hasClipping() ? painter.clipBoundingRect() : QRectF({}, size);
        const auto inSight = visible.adjusted(0, -20, 0, 20);
        for (const auto& column : m_layout.columns)
            painter.fillRect(QRectF(column.left, pinned, column.width, m_layout.bottom + 6 - pinned) & inSight,
                             theme.raised);
        const auto first = m_layout.rowAt(inSight.top());
        const auto end = std::min(m_layout.rowAt(inSight.bottom()) + 1, m_lanes.rows.size());
        for (auto row = first; row < end; ++row)
            paintRow(painter, m_lanes.rows[row], m_layout.rows[row], look);
        for (const bool heads : {false, true})
            for (const auto& bar : m_lanes.bars)
                if (place(bar.asked).anchor() <= inSight.bottom() && endOf(bar) >= inSight.top())
                    heads ? paintHead(painter, bar, look) : paintBar(painter, bar, inSight, theme);
        for (int i = 0; i < m_layout.notes.size(); ++i)
            paintText(painter,
                      {LanesLayout::gutter, m_layout.bottom + 10 + i * lineHeight, size.width() - 50, lineHeight},
                      m_layout.notes[i], textFont(11), theme.muted);
        if (look.moment)
            veilFuture(painter, lastRowOf(*look.moment), visible, theme);
        paintHeader(painter, std::max(0.0, visible.top()), look);
    }

private:
    using Kind = Lanes::Row::Kind;
    static constexpr double lineHeight = LanesLayout::lineHeight;

    const LanesLayout::Row& place(int row) const { return m_layout.rows[static_cast<std::size_t>(row)]; }
    const std::string& sessionOf(int lane) const { return m_lanes.sessions[static_cast<std::size_t>(lane)]; }
    QColor colourOf(int lane, const Theme& theme) const { return theme.session(m_content.slot(sessionOf(lane))); }
    double startOf(const Lanes::Bar& bar) const
    {
        return bar.granted == bar.asked ? place(bar.asked).anchor() : place(bar.asked).lastLine();
    }
    double endOf(const Lanes::Bar& bar) const
    {
        return bar.freed < 0 ? m_layout.bottom + 6 : std::max(place(bar.freed).anchor(), startOf(bar));
    }

    int lastRowOf(int moment) const
    {
        return static_cast<int>(std::ranges::upper_bound(m_lanes.rows, moment, {}, &Lanes::Row::moment) -
                                m_lanes.rows.begin()) -
               1;
    }

    QRectF headOf(const Lanes::Bar& bar) const
    {
        return {m_layout.trackCentre(m_lanes, bar) - 10, startOf(bar) - 9, 20, 18};
    }

    Selection selectionOf(const Lanes::Row& row) const
    {
        return row.step > 0 ? Selection{Selection::Kind::Step, sessionOf(row.lane), row.step}
                            : Selection::ofStatement(sessionOf(row.lane), row.sql);
    }

    void addTargets()
    {
        for (std::size_t i = 0; i < m_lanes.columns.size(); ++i) {
            const auto& column = m_layout.columns[i];
            targets.push_back({column.label, Selection::ofResource(m_lanes.columns[i].lock.resource()),
                               (column.place + ": " + column.name).toStdString()});
        }
        for (std::size_t i = 0; i < m_lanes.rows.size(); ++i) {
            const auto& row = m_lanes.rows[i];
            const auto& card = m_layout.rows[i].card;
            if (!row.fold.empty())
                targets.push_back(
                    {.area = row.kind == Kind::Fold ? card : QRectF(0, card.top(), LanesLayout::gutter, card.height()),
                     .description = (row.kind == Kind::Fold
                                         ? tr("Nobody waits for the locks of these statements. Click to show them.")
                                         : tr("Click to fold these statements again."))
                                        .toStdString(),
                     .fold = row.fold});
            if (row.kind == Kind::Statement)
                targets.push_back({.area = card,
                                   .selection = selectionOf(row),
                                   .description = sessionOf(row.lane) + ": " + elide(row.sql, 1500)});
        }
        for (const auto& bar : m_lanes.bars)
            targets.push_back(
                {headOf(bar), Selection::ofLock(bar.lock),
                 bar.lock.mode.empty()
                     ? say("The server does not list this lock of {}. It has to be there, since somebody waits for it.",
                           bar.lock.session)
                     : describeLock(bar.lock, *m_content.catalog)});
        // The keyboard walks through them in this order.
        std::ranges::stable_sort(targets, {}, [](const Target& target) { return target.area.top(); });
    }

    void paintFold(QPainter& painter, const Lanes::Row& row, const QRectF& card, const Theme& theme) const
    {
        const auto words = [](int count) {
            return "▸  " + qs(counted(static_cast<std::size_t>(count), "other statement", "other statements"));
        };
        if (!m_layout.facing)
            return paintText(painter, card.adjusted(10, 0, 0, 0), words(static_cast<int>(row.steps.size())),
                             textFont(12), theme.muted);
        for (std::size_t lane = 0; lane < row.counts.size(); ++lane)
            if (const auto& across = m_layout.lanesAcross[lane]; row.counts[lane] > 0)
                paintText(painter, {across.left() + 10, card.top(), across.width(), card.height()},
                          words(row.counts[lane]), textFont(12), theme.muted);
    }

    void paintRow(QPainter& painter, const Lanes::Row& row, const LanesLayout::Row& laid, const Look& look) const
    {
        const auto& theme = look.theme;
        const auto& card = laid.card;
        if (row.kind == Kind::Fold)
            return paintFold(painter, row, card, theme);
        if (row.kind == Kind::Event) {
            const auto colour = row.alarming ? theme.danger : theme.warning;
            paintBox(painter, QRectF(QPointF(LanesLayout::gutter, card.top()), card.bottomRight()), 6,
                     theme.tint(colour), Qt::NoPen);
            return paintText(painter, card.adjusted(10, 0, -8, 0), laid.remark, textFont(13, QFont::DemiBold), colour);
        }
        const auto colour = colourOf(row.lane, theme);
        QRectF line(4, card.top() + LanesLayout::padding, LanesLayout::gutter - 8, lineHeight);
        paintText(painter, line,
                  (row.fold.empty() ? "" : "▾ ") + (row.step > 0 ? QString::number(row.step) : QString()),
                  textFont(11, QFont::DemiBold), theme.muted, Qt::AlignHCenter);
        if (row.kind == Kind::Statement && look.selection == selectionOf(row))
            paintBox(painter, card.adjusted(-3, -3, 3, 3), 8, theme.tint(theme.accent, 0.35), Qt::NoPen);
        const bool guess = row.guessed || row.kind == Kind::Unseen;
        paintBox(painter, card.adjusted(0.5, 0.5, -0.5, -0.5), 6, guess ? theme.surface : theme.tint(colour, 0.06),
                 guess ? QPen(colour, 1.2, Qt::DotLine) : QPen(theme.tint(colour, 0.45)));
        line.setRight(card.right() - 6);
        line.setLeft(card.left() + 10);
        if (!m_layout.facing) {
            paintBadge(painter, {card.left() + 6, line.top(), m_layout.badgeWidth, lineHeight},
                       oneLine(sessionOf(row.lane), 14), colour, theme);
            line.setLeft(line.left() + m_layout.badgeWidth + 4);
        }
        for (const auto& text : laid.lines) {
            paintSql(painter, line, text, codeFont(12), theme);
            line.translate(0, lineHeight);
        }
        paintText(painter, line, laid.remark, row.kind == Kind::Unseen ? textFont(12) : textFont(11, QFont::DemiBold),
                  row.alarming ? theme.danger : theme.muted);
    }

    static QColor waitColour(const Lanes::Bar& bar, const QColor& own, const Theme& theme)
    {
        return bar.onCycle && bar.waited() ? theme.danger : own;
    }

    void paintBar(QPainter& painter, const Lanes::Bar& bar, const QRectF& inSight, const Theme& theme) const
    {
        const auto colour = colourOf(bar.lane, theme);
        const double x = m_layout.trackCentre(m_lanes, bar);
        const auto& start = place(bar.asked);
        const double held = bar.granted < 0 ? endOf(bar) : place(bar.granted).anchor();
        const auto within = [&](double y) { return std::clamp(y, inSight.top(), inSight.bottom()); };
        const auto ink = waitColour(bar, colour, theme);
        if (m_lanes.rows[static_cast<std::size_t>(bar.asked)].lane == bar.lane) {
            painter.setPen(QPen(ink, bar.waited() ? 1.6 : 1.2,
                                bar.waited()  ? Qt::DashLine
                                : bar.guessed ? Qt::DotLine
                                              : Qt::SolidLine,
                                Qt::FlatCap));
            painter.drawLine(QPointF(x < start.card.left() ? start.card.left() : start.card.right(), startOf(bar)),
                             QPointF(x, startOf(bar)));
        }
        if (bar.waited()) {
            QPen dashes(ink, 3, Qt::SolidLine, Qt::FlatCap);
            dashes.setDashPattern({2, 1.4});
            dashes.setDashOffset((within(startOf(bar)) - startOf(bar)) / 3);
            painter.setPen(dashes);
            painter.drawLine(QPointF(x, within(startOf(bar))), QPointF(x, within(held)));
        }
        if (bar.paused)
            painter.fillRect(QRectF(QPointF(x - 1, within(startOf(bar))), QPointF(x + 1, within(held))), colour);
        if (bar.granted >= 0) {
            const QRectF body(QPointF(x - 5, within(held)), QPointF(x + 5, within(endOf(bar))));
            const bool solid = bar.lock.exclusive() && !(bar.lock.onRecord() && !bar.lock.coversRecord());
            painter.fillRect(body, colour);
            if (!solid)
                painter.fillRect(body.adjusted(2, 0, -2, 0), theme.tint(colour, 0.2));
        }
        if (bar.freed >= 0)
            painter.fillRect(QRectF(x - 9, endOf(bar) - 1, 18, 2), bar.granted < 0 ? ink : colour);
    }

    /// From a request on the cycle to the bar that stands in its way.
    void paintCycleArrow(QPainter& painter, const Lanes::Bar& bar, const Theme& theme) const
    {
        const auto* obstacle = findIf(m_lanes.bars, [&](const Lanes::Bar& other) {
            return other.onCycle && other.column == bar.column && other.lane != bar.lane &&
                   startOf(other) < startOf(bar) && (other.freed < 0 || other.freed > bar.asked);
        });
        if (!obstacle)
            return;
        const auto from = headOf(bar).center();
        const double direction = obstacle->track < bar.track ? -1 : 1;
        const QPointF tip(m_layout.trackCentre(m_lanes, *obstacle) - direction * 5, from.y());
        painter.setPen(QPen(theme.danger, 2));
        painter.drawLine(from, tip - QPointF(direction * 5, 0));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.danger);
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-direction * 8, -5), tip + QPointF(-direction * 8, 5)}));
    }

    void paintHead(QPainter& painter, const Lanes::Bar& bar, const Look& look) const
    {
        const auto& theme = look.theme;
        const auto colour = waitColour(bar, colourOf(bar.lane, theme), theme);
        const auto head = headOf(bar);
        if (look.selection.lights(bar.lock))
            paintBox(painter, head.adjusted(-4, -4, 4, 4), 8, theme.tint(theme.accent, 0.45), Qt::NoPen);
        if (bar.onCycle && bar.waited())
            paintCycleArrow(painter, bar, theme);
        const bool filled = bar.granted == bar.asked && !bar.guessed;
        paintBox(painter, head, bar.waited() ? 9 : 4, filled ? colour : theme.surface,
                 QPen(colour, 1.5, bar.guessed ? Qt::DotLine : Qt::SolidLine));
        const auto& lock = bar.lock;
        const auto letter = lock.kind == LockKind::InsertIntention ? "+"
                            : lock.exclusive()                     ? "X"
                            : lock.mode.empty()                    ? "?"
                                                                   : "S";
        paintText(painter, head, letter, textFont(11, QFont::Bold), filled ? theme.surface : colour, Qt::AlignHCenter);
    }

    /// Rows after the moment that is shown stay in sight, faintly.
    void veilFuture(QPainter& painter, int lastRow, const QRectF& visible, const Theme& theme) const
    {
        if (lastRow + 1 == std::ssize(m_lanes.rows))
            return;
        const double top = lastRow < 0 ? pinned : (place(lastRow).card.bottom() + place(lastRow + 1).card.top()) / 2;
        auto veil = theme.surface;
        veil.setAlphaF(0.72F);
        painter.fillRect(QRectF(QPointF(0, top), QPointF(size.width(), m_layout.bottom + 8)) & visible, veil);
        painter.fillRect(QRectF(0, std::round(top) - 1, size.width(), 1), theme.accent);
    }

    void paintHeader(QPainter& painter, double top, const Look& look) const
    {
        const auto& theme = look.theme;
        painter.save();
        painter.translate(0, top);
        painter.fillRect(QRectF(0, -1, size.width(), pinned + 1), theme.surface);
        painter.fillRect(QRectF(0, pinned, size.width(), 1), theme.border);
        for (int lane = 0; lane < 2 && m_layout.facing; ++lane)
            paintBadge(painter,
                       {m_layout.lanesAcross[static_cast<std::size_t>(lane)].left(), pinned - 26,
                        m_layout.badgeWidth + 12, 20},
                       oneLine(sessionOf(lane), 14), colourOf(lane, theme), theme);
        for (std::size_t i = 0; i < m_layout.columns.size(); ++i) {
            const auto& column = m_layout.columns[i];
            const auto& source = m_lanes.columns[i];
            const bool picked = look.selection == Selection::ofResource(source.lock.resource());
            const auto fill = picked           ? theme.tint(theme.accent, 0.3)
                              : source.onCycle ? theme.tint(theme.danger, 0.1)
                                               : theme.raised;
            const auto ink = source.onCycle ? theme.danger : theme.text;
            const auto& label = column.label;
            painter.fillRect(QRectF(column.left, label.top(), column.width, pinned - label.top()), fill);
            if (!m_layout.stairs) {
                paintText(painter, label.adjusted(4, 2, -4, -19), column.place, textFont(11), theme.muted,
                          Qt::AlignHCenter);
                paintText(painter, label.adjusted(4, 19, -4, 0), column.name, codeFont(12), ink, Qt::AlignHCenter);
                continue;
            }
            const double nameWidth = std::min(textWidth(column.name, codeFont(12)) + 14, label.width() * 0.7);
            painter.fillRect(QRectF(label.topLeft(), QSizeF(nameWidth, label.height() - 2)), fill);
            paintText(painter, {label.left() + 6, label.top(), nameWidth - 10, label.height() - 2}, column.name,
                      codeFont(12), ink);
            paintText(painter, label.adjusted(std::max(nameWidth, column.width) + 6, 0, 0, -2), column.place,
                      textFont(11), theme.muted);
        }
        painter.restore();
    }

    PictureContent m_content;
    Lanes m_lanes;
    LanesLayout m_layout;
};

class NoPicture : public Picture {
public:
    void paint(QPainter&, const Look&) const override {}
};

} // namespace

std::shared_ptr<const Picture> drawLanes(const Recording& recording, int position, const PictureContent& scene)
{
    auto lanes = buildLanes(recording, position, scene.options.unfolded);
    if (lanes.rows.empty())
        return std::make_shared<NoPicture>();
    return std::make_shared<LanesPicture>(std::move(lanes), scene);
}

} // namespace lockscope::ui
