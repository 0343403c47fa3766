#pragma once

#include <QColor>
#include <QFont>

class QPainter;
class QRectF;

/// Fonts, and single lines of text in them.
namespace lockscope::ui {

QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels);

double textWidth(const QString& text, const QFont& font);
/// One line, elided to fit, at the left or in the middle.
void paintText(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& colour,
               Qt::Alignment alignment = Qt::AlignLeft);

} // namespace lockscope::ui
