#include "ui/render/theme.h"

#include <QPainter>
#include <QPixmapCache>
#include <cmath>

namespace lockscope::ui {

QColor Theme::of(Tone tone) const
{
    const std::array colours{muted, accent, good, warning, danger};
    return colours.at(static_cast<std::size_t>(tone));
}

QColor Theme::session(int slot) const
{
    return slot < 0 ? muted : sessions.at(static_cast<std::size_t>(slot) % sessions.size());
}

QColor Theme::tint(const QColor& colour, double amount) const
{
    const auto mix = [&](int base, int added) { return qRound(base + (added - base) * amount * (dark ? 1.4 : 1)); };
    return {mix(surface.red(), colour.red()), mix(surface.green(), colour.green()), mix(surface.blue(), colour.blue())};
}

const Theme& lightTheme()
{
    static const Theme theme{.window = 0xeef1f6,
                             .surface = 0xffffff,
                             .raised = 0xf6f8fb,
                             .border = 0xd8dee8,
                             .text = 0x1b2433,
                             .muted = 0x5d6a7e,
                             .accent = 0x4652d9,
                             .good = 0x14794a,
                             .warning = 0x946200,
                             .danger = 0xcf2440,
                             .sessions = {0x0b6fc2, 0xb85c00, 0x00806c, 0xa8449a, 0x5a4fcf, 0x6b6b1f}};
    return theme;
}

const Theme& darkTheme()
{
    static const Theme theme{.dark = true,
                             .window = 0x0e121a,
                             .surface = 0x171c27,
                             .raised = 0x1f2634,
                             .border = 0x313a4d,
                             .text = 0xe4e9f2,
                             .muted = 0x96a2b8,
                             .accent = 0x8f9bff,
                             .good = 0x52d093,
                             .warning = 0xecc352,
                             .danger = 0xff6b81,
                             .sessions = {0x56b4f5, 0xf5a04a, 0x3fd0b6, 0xe590d8, 0xaaa2ff, 0xcfd06a}};
    return theme;
}

double chipWidth(const QString& text)
{
    return textWidth(text, textFont(11, QFont::DemiBold)) + 16;
}

void paintChip(QPainter& painter, const QRectF& area, const QString& text, const QColor& colour, const Theme& theme)
{
    paintBox(painter, area, area.height() / 2, theme.tint(colour), Qt::NoPen);
    paintText(painter, area.adjusted(4, 0, -4, 0), text, textFont(11, QFont::DemiBold), colour, Qt::AlignHCenter);
}

void paintBadge(QPainter& painter, const QRectF& area, const QString& name, const QColor& colour, const Theme& theme)
{
    paintBox(painter, area, 5, colour, Qt::NoPen);
    paintText(painter, area.adjusted(2, 0, -2, 0), name, textFont(11, QFont::Bold), theme.surface, Qt::AlignHCenter);
}

namespace {

void drawBox(QPainter& painter, const QRectF& area, double radius, const QBrush& fill, const QPen& outline)
{
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(area, radius, radius);
}

} // namespace

void paintBox(QPainter& painter, const QRectF& area, double radius, const QBrush& fill, const QPen& outline)
{
    // Smoothing the outlines takes a quarter of a frame's time on screen, and the same boxes come again and again.
    constexpr double largestKept = 100'000;
    constexpr int margin = 3;
    const auto toDevice = painter.deviceTransform();
    const auto exact = toDevice.mapRect(area);
    if (painter.device()->devType() != QInternal::Widget || fill.style() > Qt::SolidPattern || outline.widthF() > 2 ||
        exact.width() * exact.height() > largestKept)
        return drawBox(painter, area, radius, fill, outline);
    const double scale = toDevice.m11();
    const QPointF corner(std::floor(exact.x() - margin * scale), std::floor(exact.y() - margin * scale));
    const auto inside = exact.translated(-corner);
    const auto key = QString::asprintf("box %.1f %.1f %.1f %.1f %.2f %.1f %d %x %d %x %.1f", inside.x(), inside.y(),
                                       inside.width(), inside.height(), scale, radius, fill.style(),
                                       fill.color().rgba(), outline.style(), outline.color().rgba(), outline.widthF());
    QPixmap box;
    if (!QPixmapCache::find(key, &box)) {
        box = QPixmap(QSizeF(inside.right() + margin * scale, inside.bottom() + margin * scale).toSize());
        box.fill(Qt::transparent);
        QPainter own(&box);
        own.setRenderHints(painter.renderHints());
        own.scale(scale, scale);
        drawBox(own, QRectF(inside.topLeft() / scale, area.size()), radius, fill, outline);
        own.end();
        QPixmapCache::insert(key, box);
    }
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawPixmap(toDevice.inverted().mapRect(QRectF(corner, box.size())), box, box.rect());
}

} // namespace lockscope::ui
