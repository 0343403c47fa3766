#pragma once

#include "core/present/outline/readable_sql.h"
#include "ui/render/theme.h"

#include <QStringList>

/// SQL in colour, painted or as rich text.
namespace lockscope::ui {

/// The short form of a statement, safe to show.
QString shortLine(std::string_view sql);

/// Breaks a line of fixed-width text at spaces. What does not fit is taken out of the middle, since a statement's
/// conditions and its locking clause stand at its end.
QStringList wrappedCode(const QString& line, int columns, int mostLines);
/// The same for a single line.
QString fittedCode(const QString& line, int columns);

/// One line. `faint` is for a statement that is not reached yet, or only guessed.
void paintSql(QPainter& painter, const QRectF& area, const QString& line, const QFont& font, const Theme& theme,
              bool faint = false);

/// The text, escaped, with `marked` on the background `mark`.
QString sqlHtml(std::string_view sql, const Theme& theme, TextRange marked = {}, const QColor& mark = {});

} // namespace lockscope::ui
