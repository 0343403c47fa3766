#include "core/report/encoding.h"

#include "core/model/error.h"

#include <cerrno>
#include <cstdint>
#include <iconv.h>

namespace lockscope {
namespace {

/// Western text is often valid GBK too, but its accented letters stand alone, while Chinese has pairs of high bytes.
std::optional<std::string> fromGbk(std::string_view bytes)
{
    std::size_t paired = 0;
    std::size_t lone = 0;
    for (std::size_t i = 0; i + 1 < bytes.size(); ++i)
        if (!isAscii(bytes[i]))
            ++(isAscii(bytes[++i]) ? lone : paired);
    return paired > lone ? convertToUtf8(bytes, "GB18030") : std::nullopt;
}

} // namespace

std::optional<std::string> convertToUtf8(std::string_view bytes, const char* encoding, std::size_t* unused)
{
    auto* const converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        return std::nullopt;
    std::string input(bytes);
    std::string output(bytes.size() * 3 + 4, '\0');
    auto* from = input.data();
    auto* to = output.data();
    auto fromLeft = input.size();
    auto toLeft = output.size();
    const bool failed =
        iconv(converter, &from, &fromLeft, &to, &toLeft) == static_cast<std::size_t>(-1) && errno != EINVAL;
    iconv_close(converter);
    if (failed)
        return std::nullopt;
    if (unused)
        *unused = fromLeft;
    output.resize(output.size() - toLeft);
    return output;
}

const char* wideEncodingOf(std::string_view start)
{
    if (start.starts_with("\xFF\xFE"))
        return "UTF-16LE";
    if (start.starts_with("\xFE\xFF"))
        return "UTF-16BE";
    const auto zerosAt = [&](std::size_t first) {
        return start.size() >= 8 &&
               std::ranges::all_of(std::initializer_list<std::size_t>{0, 2, 4, 6}, [&](std::size_t i) {
                   return start[i + first] == '\0' && start[i + 1 - first] != '\0';
               });
    };
    return zerosAt(1) ? "UTF-16LE" : zerosAt(0) ? "UTF-16BE" : nullptr;
}

std::string bestEffortUtf8(std::string_view bytes)
{
    if (std::ranges::all_of(bytes, isAscii) || isUtf8(bytes))
        return std::string(bytes);
    if (const auto whole = dropPartialCharacter(bytes); isUtf8(whole) && !std::ranges::all_of(whole, isAscii))
        return std::string(whole);
    if (auto chinese = fromGbk(bytes))
        return std::move(*chinese);
    if (const auto whole = dropPartialCharacter(bytes); isUtf8(whole))
        return std::string(whole);
    return convertToUtf8(bytes, "CP1252").value_or(repairUtf8(bytes));
}

std::string decodeFile(std::string_view bytes)
{
    std::optional<std::string> text;
    if (const auto* wide = wideEncodingOf(bytes)) {
        text = convertToUtf8(bytes, wide);
        if (!text)
            throw Error(say("the file starts as UTF-16 but is damaged. Save it again as UTF-8."));
    } else {
        text = isUtf8(bytes) ? std::string(bytes) : fromGbk(bytes);
    }
    if (!text) {
        const auto lines = split(bytes, '\n');
        const auto line = std::ranges::find_if_not(lines, isUtf8) - lines.begin() + 1;
        throw Error(say("line {} is not in UTF-8, UTF-16 or GBK. Save the file again as UTF-8.", line));
    }
    return text->starts_with("\uFEFF") ? text->substr(3) : *text;
}

} // namespace lockscope
