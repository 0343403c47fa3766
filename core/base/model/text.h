#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lockscope {

using Strings = std::vector<std::string>;

/// Gives a sentence in the user's language.
using Translator = std::string (*)(const std::string& english);
void setTranslator(Translator translator);
std::string formatTranslated(fmt::string_view pattern, fmt::format_args arguments);

/// Formats a sentence for the user, in their language. Every such sentence goes through here.
template <typename... Args>
std::string say(fmt::format_string<Args...> pattern, Args&&... args)
{
    return formatTranslated(pattern, fmt::make_format_args(args...));
}

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}
constexpr bool isSpace(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool isHexDigit(char c)
{
    return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}
constexpr bool isAscii(char c)
{
    return static_cast<unsigned char>(c) < 0x80;
}
/// Whether the byte can be part of an unquoted SQL name.
constexpr bool isWordByte(char c)
{
    return isLetter(c) || isDigit(c) || c == '_' || c == '$' || !isAscii(c);
}

std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool sameName(std::string_view a, std::string_view b);
bool containsName(const Strings& names, std::string_view name);
inline bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

/// Whether the text is `shape`, with any digit for each of its zeros.
bool hasShape(std::string_view text, std::string_view shape);
std::string_view trimLeft(std::string_view text);
std::string_view trimRight(std::string_view text);
std::string_view trim(std::string_view text);
/// Trims, and turns each run of white space into one space.
std::string squeeze(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const Strings& parts, std::string_view separator);
/// "A", "A and B", "A, B and C".
std::string listInWords(const Strings& parts);
/// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

/// "301,035".
std::string grouped(std::uint64_t number);
std::string toHex(std::string_view bytes);
std::string fromHex(std::string_view digits);

bool isUtf8(std::string_view text);
/// Replaces each byte that is not part of a UTF-8 character with U+FFFD.
std::string repairUtf8(std::string_view text);
/// Drops a last character that was cut in the middle.
std::string_view dropPartialCharacter(std::string_view text);
std::string_view firstCharacters(std::string_view text, std::size_t count);
std::size_t characterCount(std::string_view text);
std::string elide(std::string_view text, std::size_t characters);
void appendUtf8(std::string& text, char32_t codePoint);

template <typename Number>
std::optional<Number> toNumber(std::string_view text)
{
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

template <typename Range, typename Item>
bool has(const Range& range, const Item& item)
{
    return std::find(std::begin(range), std::end(range), item) != std::end(range);
}

template <typename Item>
void addOnce(std::vector<Item>& items, const std::type_identity_t<Item>& item)
{
    if (!has(items, item))
        items.push_back(item);
}

/// The first item that passes the test, or null.
template <typename Range, typename Test>
auto* findIf(Range& range, Test test)
{
    const auto found = std::find_if(std::begin(range), std::end(range), test);
    return found == std::end(range) ? nullptr : &*found;
}

template <typename Range, typename Convert>
auto mapped(const Range& range, Convert convert)
{
    std::vector<std::decay_t<std::invoke_result_t<Convert, decltype(*std::begin(range))>>> result;
    result.reserve(std::size(range));
    for (const auto& item : range)
        result.push_back(std::invoke(convert, item));
    return result;
}

} // namespace lockscope
