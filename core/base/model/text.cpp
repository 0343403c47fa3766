#include "core/base/model/text.h"

#include <utf8.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <fmt/format.h>

namespace lockscope {
namespace {

char lowerByte(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
bool isContinuation(char c)
{
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

std::atomic<Translator> currentTranslator = nullptr;

} // namespace

void setTranslator(Translator translator)
{
    currentTranslator = translator;
}

std::string formatTranslated(fmt::string_view pattern, fmt::format_args arguments)
{
    const auto translate = currentTranslator.load();
    return translate ? fmt::vformat(translate({pattern.data(), pattern.size()}), arguments)
                     : fmt::vformat(pattern, arguments);
}

std::string lower(std::string_view text)
{
    std::string result(text);
    std::ranges::transform(result, result.begin(), lowerByte);
    return result;
}

std::string upper(std::string_view text)
{
    std::string result(text);
    std::ranges::transform(result, result.begin(),
                           [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
    return result;
}

bool sameName(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, [](char x, char y) { return lowerByte(x) == lowerByte(y); });
}

bool containsName(const Strings& names, std::string_view name)
{
    return std::ranges::any_of(names, [&](const std::string& each) { return sameName(each, name); });
}

bool hasShape(std::string_view text, std::string_view shape)
{
    return std::ranges::equal(text, shape,
                              [](char c, char wanted) { return wanted == '0' ? isDigit(c) : c == wanted; });
}

std::string_view trimLeft(std::string_view text)
{
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    return text;
}

std::string_view trimRight(std::string_view text)
{
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string_view trim(std::string_view text)
{
    return trimLeft(trimRight(text));
}

std::string squeeze(std::string_view text)
{
    std::string result;
    result.reserve(text.size());
    for (const char c : trim(text)) {
        if (!isSpace(c))
            result += c;
        else if (result.back() != ' ')
            result += ' ';
    }
    return result;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to)
{
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos && !from.empty(); at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string join(const Strings& parts, std::string_view separator)
{
    std::string result;
    for (std::size_t i = 0; i < parts.size(); ++i)
        result.append(i > 0 ? separator : "").append(parts[i]);
    return result;
}

std::string listInWords(const Strings& parts)
{
    if (parts.size() < 2)
        return join(parts, "");
    return say("{} and {}", join({parts.begin(), parts.end() - 1}, ", "), parts.back());
}

std::string counted(std::size_t count, std::string_view one, std::string_view many)
{
    const auto digits = grouped(count);
    return formatTranslated(std::string("{} ").append(count == 1 ? one : many), fmt::make_format_args(digits));
}

std::string grouped(std::uint64_t number)
{
    return fmt::format("{}", fmt::group_digits(number));
}

std::string toHex(std::string_view bytes)
{
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string result;
    for (const char c : bytes) {
        result += digits[static_cast<unsigned char>(c) >> 4U];
        result += digits[static_cast<unsigned char>(c) & 15U];
    }
    return result;
}

std::string fromHex(std::string_view digits)
{
    const auto nibble = [](char c) { return isDigit(c) ? c - '0' : lowerByte(c) - 'a' + 10; };
    std::string bytes;
    for (std::size_t i = 0; i + 1 < digits.size(); i += 2)
        bytes += static_cast<char>(nibble(digits[i]) * 16 + nibble(digits[i + 1]));
    return bytes;
}

bool isUtf8(std::string_view text)
{
    // Nearly all text is ASCII, which can be told eight bytes at a time.
    for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
        std::memcpy(&word, text.data(), sizeof word);
        if ((word & 0x8080808080808080U) != 0)
            break;
    }
    return utf8::is_valid(text.begin(), text.end());
}

std::string repairUtf8(std::string_view text)
{
    // The library throws at a character that the end cuts, so something has to follow.
    auto result = utf8::replace_invalid(std::string(text) + ' ');
    result.pop_back();
    return result;
}

std::string_view dropPartialCharacter(std::string_view text)
{
    for (std::size_t back = 1; back <= 3 && back <= text.size(); ++back) {
        const auto tail = text.substr(text.size() - back);
        if (!isContinuation(tail[0]))
            return isUtf8(tail) ? text : text.substr(0, text.size() - back);
    }
    return text;
}

std::string_view firstCharacters(std::string_view text, std::size_t count)
{
    for (std::size_t i = 0; i < text.size(); ++i)
        if (!isContinuation(text[i]) && count-- == 0)
            return text.substr(0, i);
    return text;
}

std::size_t characterCount(std::string_view text)
{
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuation));
}

std::string elide(std::string_view text, std::size_t characters)
{
    if (firstCharacters(text, characters).size() == text.size())
        return std::string(text);
    return std::string(firstCharacters(text, characters - 1)) + "…";
}

void appendUtf8(std::string& text, char32_t codePoint)
{
    utf8::unchecked::append(codePoint, std::back_inserter(text));
}

} // namespace lockscope
