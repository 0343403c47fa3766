#include "core/sql/lexer.h"

namespace lockscope::sql {
namespace {

constexpr auto nowhere = std::string_view::npos;

std::size_t quotedLength(std::string_view text)
{
    const char quote = text[0];
    for (std::size_t i = 1; i < text.size(); ++i) {
        const bool doubled = text[i] == quote && i + 1 < text.size() && text[i + 1] == quote;
        if (doubled || (text[i] == '\\' && quote != '`'))
            ++i;
        else if (text[i] == quote)
            return i + 1;
    }
    return nowhere;
}

std::size_t skipWhile(std::string_view text, std::size_t at, bool (*test)(char))
{
    while (at < text.size() && test(text[at]))
        ++at;
    return at;
}

/// 0 when the digits only begin a name, such as `2fa`.
std::size_t numberLength(std::string_view text)
{
    std::size_t end = 0;
    if (text.starts_with("0x") || text.starts_with("0b")) {
        end = skipWhile(text, 2, isHexDigit);
    } else {
        end = skipWhile(text, 0, isDigit);
        if (end < text.size() && text[end] == '.')
            end = skipWhile(text, end + 1, isDigit);
        if (end + 1 < text.size() && (text[end] == 'e' || text[end] == 'E')) {
            const auto digits = end + (text[end + 1] == '-' || text[end + 1] == '+' ? 2 : 1);
            if (digits < text.size() && isDigit(text[digits]))
                end = skipWhile(text, digits, isDigit);
        }
    }
    return end < text.size() && isWordByte(text[end]) ? 0 : end;
}

std::pair<TokenKind, std::size_t> classify(std::string_view rest)
{
    const auto after = [&](std::size_t start) {
        const auto length = quotedLength(rest.substr(start));
        return length == nowhere ? nowhere : start + length;
    };
    const char first = rest[0];
    const char second = rest.size() > 1 ? rest[1] : '\0';
    if (first == '#' || (first == '-' && second == '-' && (rest.size() == 2 || isSpace(rest[2]))))
        return {TokenKind::Comment, std::min(rest.find('\n'), rest.size())};
    if (first == '/' && second == '*') {
        const auto close = rest.find("*/", 2);
        return {TokenKind::Comment, close == nowhere ? nowhere : close + 2};
    }
    if (first == '`' || first == '\'' || first == '"')
        return {first == '`' ? TokenKind::QuotedName : TokenKind::String, after(0)};
    if (second == '\'' && contains("xXbB", rest.substr(0, 1)))
        return {TokenKind::Number, after(1)};
    if (first == '@') {
        if (second == '`' || second == '\'' || second == '"')
            return {TokenKind::Variable, after(1)};
        return {TokenKind::Variable,
                skipWhile(rest, second == '@' ? 2 : 1, [](char c) { return isWordByte(c) || c == '.'; })};
    }
    if (const auto length = isDigit(first) || (first == '.' && isDigit(second)) ? numberLength(rest) : 0; length > 0)
        return {TokenKind::Number, length};
    if (isWordByte(first))
        return {TokenKind::Word, skipWhile(rest, 0, isWordByte)};
    if (contains("<>!:|&", rest.substr(0, 1)))
        for (const std::string_view symbol : {"<=>", "<=", ">=", "<>", "!=", ":=", "||", "&&"})
            if (rest.starts_with(symbol))
                return {TokenKind::Symbol, symbol.size()};
    return {TokenKind::Symbol, 1};
}

void appendEscaped(std::string& text, char escaped)
{
    constexpr std::string_view letters = "0bnrtZ";
    constexpr std::string_view meanings{"\0\b\n\r\t\x1a", 6};
    if (escaped == '%' || escaped == '_')
        text += '\\';
    const auto at = letters.find(escaped);
    text += at == nowhere ? escaped : meanings[at];
}

bool isDoubleQuoted(const Token& token)
{
    return token.text.starts_with('"');
}

Token inMode(Token token, bool ansiQuotes)
{
    if (ansiQuotes && isDoubleQuoted(token))
        token.kind = TokenKind::QuotedName;
    return token;
}

} // namespace

bool usesAnsiQuotes(std::string_view text)
{
    if (text.find('"') == nowhere)
        return false;
    Token first;
    Token last;
    int depth = 0;
    for (auto token = tokenAt(text, 0); token.kind != TokenKind::End; token = tokenAt(text, token.end())) {
        if (token.kind == TokenKind::Comment)
            continue;
        first = first.kind == TokenKind::End ? token : first;
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        // Inside brackets, FROM also comes before the string of TRIM or EXTRACT.
        const bool isTable = first.isAny({"SELECT", "INSERT", "REPLACE", "UPDATE", "DELETE", "WITH"}) &&
                             (last.isAny({"INTO", "UPDATE", "JOIN"}) || (last.is("FROM") && depth == 0));
        if (isDoubleQuoted(token) && (isTable || text.substr(token.end()).starts_with(".\"")))
            return true;
        last = token;
    }
    return false;
}

std::string Token::value() const
{
    if (kind != TokenKind::QuotedName && kind != TokenKind::String)
        return std::string(text);
    std::string result;
    const auto inner = text.substr(1, text.size() - (unclosed ? 1 : 2));
    for (std::size_t i = 0; i < inner.size(); ++i) {
        if (inner[i] == '\\' && kind == TokenKind::String && i + 1 < inner.size()) {
            appendEscaped(result, inner[++i]);
        } else {
            result += inner[i];
            i += inner[i] == text[0] ? 1 : 0;
        }
    }
    return result;
}

Token tokenAt(std::string_view text, std::size_t offset)
{
    offset = skipWhile(text, offset, isSpace);
    if (offset >= text.size())
        return {TokenKind::End, {}, text.size()};
    const auto [kind, length] = classify(text.substr(offset));
    return {kind, text.substr(offset, length), offset, length == nowhere};
}

Tokens tokenize(std::string_view text)
{
    constexpr std::size_t usualTokens = 32;
    Tokens tokens;
    tokens.reserve(std::min(text.size(), usualTokens));
    const bool ansiQuotes = usesAnsiQuotes(text);
    for (auto token = tokenAt(text, 0); token.kind != TokenKind::End; token = tokenAt(text, token.end())) {
        if (token.kind != TokenKind::Comment) {
            tokens.push_back(inMode(token, ansiQuotes));
        } else if (!token.unclosed && (token.text.starts_with("/*!") || token.text.starts_with("/*M!"))) {
            const auto code = text.substr(0, token.end() - 2);
            const auto start = skipWhile(code, token.offset + token.text.find('!') + 1, isDigit);
            for (auto inner = tokenAt(code, start); inner.kind != TokenKind::End; inner = tokenAt(code, inner.end()))
                if (inner.kind != TokenKind::Comment)
                    tokens.push_back(inner);
        }
    }
    return tokens;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(tokenize(text), [&](const Token& token) {
        auto name = token.text;
        if (name.starts_with("@@"))
            name.remove_prefix(name.find_last_of("@.") + 1);
        return !token.isLiteral() &&
               std::ranges::any_of(words, [&](std::string_view word) { return sameName(name, word); });
    });
}

std::string replaceTokens(std::string_view text,
                          const std::function<std::optional<std::string>(const Token&)>& replacement)
{
    std::string result;
    std::size_t copied = 0;
    const bool ansiQuotes = usesAnsiQuotes(text);
    for (auto token = tokenAt(text, 0); token.kind != TokenKind::End; token = tokenAt(text, token.end())) {
        if (const auto replaced = replacement(inMode(token, ansiQuotes))) {
            result.append(text.substr(copied, token.offset - copied)).append(*replaced);
            copied = token.end();
        }
    }
    return result.append(text.substr(copied));
}

} // namespace lockscope::sql
