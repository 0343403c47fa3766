#include "ui/render/qt_text.h"

#include <QRegularExpression>

namespace lockscope::ui {

QString printable(std::string_view text)
{
    constexpr char16_t controlPictures = 0x2400;
    auto shown = qs(text).remove(u'\r');
    for (auto& character : shown) {
        if (character < u' ' && character != u'\n' && character != u'\t')
            character = QChar(controlPictures + character.unicode());
        else if (character.unicode() >= 0xfffe)
            character = QChar::ReplacementCharacter;
    }
    return shown;
}

QString oneLine(std::string_view text, std::size_t characters)
{
    return printable(elide(squeeze(firstCharacters(text, 4 * characters)), characters));
}

QString html(std::string_view text)
{
    return printable(text).toHtmlEscaped();
}

QString spreadsheetRow(QStringList cells)
{
    static const QRegularExpression breaks(R"([\t\v])", QRegularExpression::UseUnicodePropertiesOption);
    // A leading quote would be taken away, and leave what follows it to be read.
    static const QRegularExpression formula(R"(^\s*[-=+@"＝＋－＠])", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression number(R"(^[-+]?\d+(\.\d+)?$)");
    for (auto& cell : cells)
        if (cell.replace(breaks, " ").contains(formula) && !cell.contains(number))
            cell.prepend(u'\'');
    return cells.join(u'\t');
}

QString plainTip(std::string_view text)
{
    return text.empty() ? QString() : "<qt>" + html(elide(text, 1500)).replace(u'\n', "<br>") + "</qt>";
}

} // namespace lockscope::ui
