#include "ui/render/qt_text.h"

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

QString plainTip(std::string_view text)
{
    return text.empty() ? QString() : "<qt>" + html(elide(text, 1500)).replace(u'\n', "<br>") + "</qt>";
}

} // namespace lockscope::ui
