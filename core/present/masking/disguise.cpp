#include "core/present/masking/disguise.h"

#include "core/base/model/key.h"
#include "core/sql/lexer.h"
#include "core/sql/script.h"

namespace lockscope {
namespace {

template <typename Map>
std::string standIn(Map& map, const std::string& real, bool settled)
{
    if (!settled)
        return map[real];
    const auto known = map.find(real);
    return known == map.end() ? "?" : known->second;
}

/// A number in brackets after a type is its size.
bool isTypeName(const sql::Token& token)
{
    const auto name = lower(token.text);
    return token.kind == sql::TokenKind::Word &&
           (name.ends_with("int") || name.ends_with("char") || name.ends_with("binary") || name.ends_with("time") ||
            name.ends_with("timestamp") || token.isAny({"DECIMAL", "NUMERIC", "FLOAT", "DOUBLE", "BIT", "INTEGER"}));
}

/// The sys schema cuts the middle out of a statement, and under NO_BACKSLASH_ESCAPES `'C:\'` is a whole string. After
/// either, a value may read as a name.
std::string_view upToDoubtfulQuoting(std::string_view text)
{
    const auto cut = text.find(" ... ");
    const auto escape = text.find("\\'");
    if (std::min(cut, escape) == std::string_view::npos)
        return text;
    const auto tokens = sql::tokenize(text);
    if (!tokens.empty() && tokens.back().unclosed)
        return text.substr(0, std::min(cut, escape));
    const bool cutsCode = findIf(
        tokens, [&](const sql::Token& token) { return cut != std::string_view::npos && token.offset == cut + 1; });
    return cutsCode ? text.substr(0, cut) : text;
}

bool isLatinWordByte(char c)
{
    return isAscii(c) && isWordByte(c);
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words)
{
    return has(words, lower(word));
}

} // namespace

bool Disguise::NumberOrder::operator()(const std::string& a, const std::string& b) const
{
    const auto magnitude = [](const std::string& text) { return toNumber<double>(text).value_or(0); };
    return std::pair(magnitude(a), a) < std::pair(magnitude(b), b);
}

bool Disguise::TextOrder::operator()(const std::string& a, const std::string& b) const
{
    return std::pair(lower(a), a) < std::pair(lower(b), b);
}

void Disguise::settle()
{
    int number = 100;
    for (auto& entry : m_numbers)
        entry.second = std::to_string(++number);
    const auto digits = std::to_string(m_texts.size()).size();
    number = 0;
    for (auto& entry : m_texts)
        entry.second = fmt::format("v{:0{}}", ++number, digits);
    m_settled = true;
}

std::string Disguise::value(std::string_view text)
{
    if (text.empty())
        return {};
    if (!looksNumeric(text))
        return standIn(m_texts, text.starts_with("0x") ? lower(text) : std::string(text), m_settled);
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    while (contains(text, ".") && !contains(text, "e") && (text.ends_with('0') || text.ends_with('.')))
        text.remove_suffix(1);
    return (negative ? "-" : "") + standIn(m_numbers, std::string(text), m_settled);
}

std::string Disguise::name(const std::string& real, std::string_view role)
{
    if (!m_settled && !real.empty())
        m_names.try_emplace(real, fmt::format("{}{}", role, m_names.size() + 1));
    return real.empty() ? "" : standIn(m_names, real, true);
}

std::string Disguise::account(std::string_view text)
{
    if (const auto at = text.rfind('@'); at != std::string_view::npos)
        return name(std::string(text.substr(0, at)), "user") + "@" + name(std::string(text.substr(at + 1)), "host");
    Strings words;
    for (const auto part : split(text, ' ')) {
        if (!words.empty() && isAmong(part, {"update", "updating", "statistics", "executing", "sending", "searching",
                                             "starting", "preparing", "init", "query", "creating", "waiting"}))
            break;
        words.push_back(name(std::string(part), words.empty() || contains(part, ".") ? "host" : "user"));
    }
    return join(words, " ");
}

std::string Disguise::statement(std::string_view text)
{
    sql::Token previous;
    bool inSize = false;
    const auto plain = sql::withoutDefiner(upToDoubtfulQuoting(text));
    const auto result = sql::replaceTokens(plain, [&](const sql::Token& token) -> std::optional<std::string> {
        const auto before = std::exchange(previous, token);
        inSize = token.is("(") ? isTypeName(before) && sql::tokenAt(plain, 0).isAny({"CREATE", "ALTER"})
                               : inSize && !token.is(")");
        if (token.kind == sql::TokenKind::Comment)
            return "";
        if (token.kind == sql::TokenKind::String)
            return fmt::format("'{}'", value(token.value()));
        if (token.isName() || token.kind == sql::TokenKind::Variable)
            allow(token.isName() ? token.value() : token.text.substr(token.text.rfind('@') + 1));
        if (token.kind != sql::TokenKind::Number || inSize)
            return std::nullopt;
        if (looksNumeric(token.text))
            return value(token.text);
        const bool quotedHex = lower(token.text).starts_with("x'") && !token.unclosed;
        return fmt::format("'{}'", value(quotedHex ? fmt::format("0x{}", token.text.substr(2, token.text.size() - 3))
                                                   : std::string(token.text)));
    });
    return std::string(trim(result));
}

void Disguise::allow(std::string_view name)
{
    if (!m_settled && m_public.insert(lower(name)).second && !std::ranges::all_of(name, isLatinWordByte))
        m_oddNames.emplace(name);
}

std::string Disguise::serverText(const std::string& message)
{
    if (!m_settled && !message.empty())
        m_serverTexts.insert(message);
    return message.empty() ? "" : say("(masked)");
}

bool Disguise::hasStandIn(std::string_view text) const
{
    return m_settled &&
           (looksNumeric(text) ? m_numbers.contains(std::string(text)) : m_texts.contains(std::string(text)));
}

std::optional<std::pair<std::string, std::size_t>> Disguise::knownAt(std::string_view text) const
{
    std::optional<std::pair<std::string, std::size_t>> longest;
    const auto consider = [&](const std::string& real, const std::string& shown) {
        const bool whole =
            text.starts_with(real) && (text.size() == real.size() || !isLatinWordByte(text[real.size()]));
        if (whole && (!longest || real.size() > longest->second))
            longest.emplace(shown, real.size());
    };
    for (auto each = m_names.lower_bound(text.substr(0, 1)); each != m_names.end() && each->first[0] == text[0]; ++each)
        consider(each->first, each->second);
    for (const auto& name : m_oddNames)
        consider(name, name);
    return longest;
}

std::string Disguise::withoutServerTexts(std::string_view text) const
{
    std::string result(text);
    for (const auto& message : m_serverTexts)
        result = replaceAll(result, message, say("(masked)"));
    return result;
}

} // namespace lockscope
