#pragma once

#include "ui/render/lettering.h"

#include <array>

namespace lockscope::ui {

/// What a chip or a message means.
enum class Tone { Neutral, Accent, Good, Warning, Danger };

struct Theme {
    bool dark = false;
    QColor window;  ///< Behind the panels.
    QColor surface; ///< Of a panel.
    QColor raised;  ///< Of a card on a panel.
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor good;
    QColor warning;
    QColor danger;
    std::array<QColor, 6> sessions; ///< Told apart with any kind of colour blindness. None is the red of a deadlock.

    QColor of(Tone tone) const;
    QColor session(int slot) const;
    /// The surface with a little of the colour in it.
    QColor tint(const QColor& colour, double amount = 0.13) const;
};

const Theme& lightTheme();
const Theme& darkTheme();

double chipWidth(const QString& text);
void paintChip(QPainter& painter, const QRectF& area, const QString& text, const QColor& colour, const Theme& theme);
/// A session's name on its colour.
void paintBadge(QPainter& painter, const QRectF& area, const QString& name, const QColor& colour, const Theme& theme);
void paintBox(QPainter& painter, const QRectF& area, double radius, const QBrush& fill, const QPen& outline);

} // namespace lockscope::ui
