#include "core/sql/fingerprint.h"

#include "core/sql/lexer.h"
#include <array>

namespace lockscope::sql {
namespace {

enum class ByteClass : unsigned char { Plain, Digit, Quote, Backtick, Slash };

constexpr auto byteClasses = [] {
    std::array<ByteClass, 256> classes{};
    for (std::size_t digit = '0'; digit <= '9'; ++digit)
        classes[digit] = ByteClass::Digit;
    classes['\''] = classes['"'] = ByteClass::Quote;
    classes['`'] = ByteClass::Backtick;
    classes['/'] = ByteClass::Slash;
    return classes;
}();

} // namespace

std::string fingerprint(std::string_view text)
{
    std::string result;
    result.reserve(text.size());
    const bool ansiQuotes = usesAnsiQuotes(text);
    for (auto token = tokenAt(text, 0); token.kind != TokenKind::End; token = tokenAt(text, token.end())) {
        if (ansiQuotes && token.text.starts_with('"'))
            token.kind = TokenKind::QuotedName;
        if (token.kind == TokenKind::Comment || token.is(";"))
            continue;
        const bool listedNull =
            token.is("NULL") && (result.ends_with(',') || result.ends_with('(') || result.ends_with('='));
        if (token.isLiteral() || token.is("?") || listedNull) {
            const auto beforeSign = result.find_last_not_of("- ");
            if (result.ends_with('-') && beforeSign != std::string::npos &&
                contains("(,=<>", result.substr(beforeSign, 1)))
                result.erase(beforeSign + 1);
            if (result.ends_with("?,"))
                result.pop_back();
            else
                result += result.empty() || result.ends_with('(') ? "?" : " ?";
            continue;
        }
        if (!result.empty() && !result.ends_with('(') && !result.ends_with('.') && !token.isAny({",", ")", "."}))
            result += ' ';
        result += lower(token.kind == TokenKind::QuotedName ? token.value() : token.text);
        if (result.ends_with("(?), (?)"))
            result.erase(result.size() - 5);
    }
    return result;
}

std::uint64_t hashWithoutValues(std::string_view text)
{
    thread_local std::string kept;
    kept.resize(std::max(kept.size(), text.size()));
    char* out = kept.data();
    bool inName = false;
    std::optional<bool> ansiQuotes;
    for (std::size_t i = 0; i < text.size();) {
        const char c = text[i];
        const auto kind = byteClasses[static_cast<unsigned char>(c)];
        inName ^= kind == ByteClass::Backtick;
        if (kind == ByteClass::Plain || inName || kind == ByteClass::Backtick ||
            (kind == ByteClass::Digit && i > 0 && isWordByte(text[i - 1]))) {
            *out++ = c;
            ++i;
            continue;
        }
        const auto token = tokenAt(text, i);
        if (c == '"' && !ansiQuotes)
            ansiQuotes = usesAnsiQuotes(text);
        if (token.isLiteral() && (c != '"' || ansiQuotes != true))
            *out++ = '?';
        else if (token.kind != TokenKind::Comment)
            out = std::ranges::copy(token.text, out).out;
        i = token.end();
    }
    return std::hash<std::string_view>()({kept.data(), static_cast<std::size_t>(out - kept.data())});
}

std::string withoutValues(std::string_view text)
{
    return replaceTokens(
        text, [](const Token& token) { return token.isLiteral() ? std::optional<std::string>("?") : std::nullopt; });
}

} // namespace lockscope::sql
