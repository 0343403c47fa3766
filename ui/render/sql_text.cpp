#include "ui/render/sql_text.h"

#include "core/sql/keywords.h"
#include "core/sql/lexer.h"
#include "ui/render/qt_text.h"

#include <QRectF>

namespace lockscope::ui {
namespace {

const QColor& colourOfToken(const sql::Token& token, const Theme& theme)
{
    if (token.kind == sql::TokenKind::Comment)
        return theme.muted;
    if (token.isLiteral())
        return theme.good;
    const bool keyword = token.kind == sql::TokenKind::Word &&
                         (sql::isReserved(token.text) ||
                          token.isAny({"BEGIN", "START", "TRANSACTION", "COMMIT", "ROLLBACK", "SAVEPOINT", "DUPLICATE",
                                       "SHARE", "MODE", "SKIP", "LOCKED", "NOWAIT", "END", "DO"}));
    return keyword ? theme.accent : theme.text;
}

/// The end of the longest stretch from `start` that fits the columns; a Chinese character takes two.
qsizetype endOfFitting(const QString& line, qsizetype start, int columns)
{
    constexpr char16_t firstWide = 0x2e80;
    auto end = start;
    while (end < line.size() && (columns -= line[end].unicode() >= firstWide ? 2 : 1) >= 0)
        ++end;
    if (end == line.size())
        return end;
    const auto space = line.lastIndexOf(u' ', end);
    return space > start + (end - start) / 3 ? space : end - (line[end].isLowSurrogate() ? 1 : 0);
}

QStringList wrappedAnywhere(const QString& line, int columns, int mostLines)
{
    columns = std::max(columns, 8);
    QStringList lines;
    qsizetype start = 0;
    while (start < line.size() && lines.size() + 1 < mostLines) {
        const auto end = endOfFitting(line, start, columns);
        lines << line.mid(start, end - start);
        start = end + (end < line.size() && line[end] == u' ' ? 1 : 0);
    }
    if (start == line.size())
        return lines;
    if (endOfFitting(line, start, columns) == line.size())
        return lines << line.mid(start);
    auto tail = std::max(start, line.size() - columns + 2);
    while (endOfFitting(line, tail, columns - 2) < line.size())
        ++tail;
    if (const auto space = line.indexOf(u' ', tail); space >= 0 && space < tail + columns / 3)
        tail = space + 1;
    return lines << "… " + line.mid(tail);
}

} // namespace

QString shortLine(std::string_view sql)
{
    return printable(shortSql(sql));
}

QStringList wrappedCode(const QString& line, int columns, int mostLines)
{
    auto plain = wrappedAnywhere(line, columns, mostLines);
    const auto where = line.indexOf(line.contains(" WHERE ") ? " WHERE " : " VALUES ");
    if (plain.size() < 2 || where < 0)
        return plain;
    // The conditions or the rows are easier to find at the start of a line, and matter more than what stands before
    // them.
    const auto tail = wrappedAnywhere(line.mid(where + 1), columns, mostLines - 1);
    const auto head = wrappedAnywhere(line.left(where), columns, mostLines - static_cast<int>(tail.size()));
    const bool crowded = plain.back().startsWith("… ");
    const bool headCut = head.back().startsWith("… ");
    if (headCut && crowded && head.size() == 1)
        return QStringList{line.left(endOfFitting(line, 0, columns - 2)) + " …"} + tail;
    return head.size() + tail.size() <= plain.size() && (crowded || (!headCut && !tail.back().startsWith("… ")))
               ? head + tail
               : plain;
}

QString fittedCode(const QString& line, int columns)
{
    if (endOfFitting(line, 0, columns) == line.size())
        return line;
    return wrappedCode(line, columns / 2, 2).join(' ').replace("… …", "…");
}

void paintSql(QPainter& painter, const QRectF& area, const QString& line, const QFont& font, const Theme& theme,
              bool faint)
{
    if (faint)
        return paintText(painter, area, line, font, theme.muted);
    const auto text = line.toStdString();
    auto rest = area;
    std::size_t start = 0;
    for (auto token = sql::tokenAt(text, 0); token.kind != sql::TokenKind::End && rest.width() > 0;) {
        const auto next = sql::tokenAt(text, token.end());
        if (next.kind == sql::TokenKind::End || &colourOfToken(next, theme) != &colourOfToken(token, theme)) {
            const auto run = qs(std::string_view(text).substr(start, token.end() - start));
            paintText(painter, rest, run, font, colourOfToken(token, theme));
            rest.setLeft(rest.left() + textWidth(run, font));
            start = token.end();
        }
        token = next;
    }
}

QString sqlHtml(std::string_view sql, const Theme& theme, TextRange marked, const QColor& mark)
{
    QString content;
    std::size_t start = 0;
    for (auto token = sql::tokenAt(sql, 0); token.kind != sql::TokenKind::End; token = sql::tokenAt(sql, token.end())) {
        const bool inMark = token.offset >= marked.begin && token.end() <= marked.end;
        const auto style = "color:" + colourOfToken(token, theme).name() +
                           (inMark ? "; font-weight:600; background-color:" + mark.name() : QString());
        content += "<span style='" + style + "'>" + html(sql.substr(start, token.end() - start)) + "</span>";
        start = token.end();
    }
    return content;
}

} // namespace lockscope::ui
