#include "core/masking/disguise.h"

#include "core/model/key.h"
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

/// Chinese sets no space around a key or a number, so its characters belong to no word.
bool isLatin(char c)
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
    const auto plain = sql::withoutDefiner(text);
    const auto result = sql::replaceTokens(plain, [&](const sql::Token& token) -> std::optional<std::string> {
        const auto before = std::exchange(previous, token);
        inSize = token.is("(") ? isTypeName(before) && sql::tokenAt(plain, 0).isAny({"CREATE", "ALTER"})
                               : inSize && !token.is(")");
        if (token.kind == sql::TokenKind::Comment)
            return "";
        if (token.kind == sql::TokenKind::String)
            return fmt::format("'{}'", value(token.value()));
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

std::string Disguise::word(std::string_view text, std::size_t start, std::size_t end)
{
    const auto found = text.substr(start, end - start);
    if (contains(found.substr(1), "@"))
        return account(found);
    if (const auto known = m_names.find(found); known != m_names.end())
        return known->second;
    if (!isDigit(found[0]))
        return std::string(found);
    const auto lead = trimRight(text.substr(0, start));
    if (lead.ends_with('=') || found.starts_with("0x"))
        return value(found);
    // Counts, times and the numbers of steps and sessions are no data.
    const bool counts =
        isAmong(lead.substr(lead.find_last_of(" (") + 1),
                {"step", "error", "line", "thread", "trx", "connection", "session", "transaction", "at"}) ||
        (end < text.size() && text[end] == ':') || text.substr(end).starts_with('-') ||
        (start > 0 && text[start - 1] == ':') ||
        (lead.ends_with('-') && lead.size() > 1 && isDigit(lead[lead.size() - 2])) ||
        isAmong(sql::tokenAt(text, end).text,
                {"row", "rows", "more", "s", "ms", "seconds", "session", "sessions", "transaction", "transactions",
                 "locks", "waits", "order", "orders", "rounds", "times"});
    return !counts && m_numbers.contains(std::string(found)) ? value(found) : std::string(found);
}

/// Keys and error messages quote a value without escaping it, so where it ends is told by the values that are known.
std::pair<std::string, std::size_t> Disguise::quoted(std::string_view text) const
{
    constexpr std::size_t longestKey = 3072;
    const auto near = text.substr(0, longestKey);
    for (auto end = near.rfind(text[0]); end > 0; end = near.rfind(text[0], end - 1))
        if (std::string inner(text.substr(1, end - 1));
            (m_settled && m_texts.contains(inner)) || text.substr(end).starts_with("' for key "))
            return {std::move(inner), end + 1};
    const auto token = sql::tokenAt(text, 0);
    return {token.value(), token.end()};
}

std::size_t Disguise::foreignNameAt(std::string_view text) const
{
    const auto run = text.substr(
        0, static_cast<std::size_t>(std::ranges::find_if(text,
                                                         [](char c) {
                                                             return !isWordByte(c) && !contains("@.-", {&c, 1});
                                                         }) -
                                    text.begin()));
    if (std::ranges::all_of(run, isAscii))
        return 0;
    if (contains(run.substr(1), "@"))
        return run.size();
    std::size_t longest = 0;
    for (const auto& entry : m_names)
        if (!std::ranges::all_of(entry.first, isAscii) && run.starts_with(entry.first))
            longest = std::max(longest, entry.first.size());
    return longest;
}

std::string Disguise::sentence(std::string_view text)
{
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        auto end = at + 1;
        if (const auto foreign = foreignNameAt(text.substr(at)); foreign > 0) {
            result += word(text, at, at + foreign);
            end = at + foreign;
        } else if ((text[at] == '\'' || text[at] == '"') && (at == 0 || !isLatin(text[at - 1]))) {
            const auto [inner, length] = quoted(text.substr(at));
            result += fmt::format("'{}'", result.ends_with("for key ") ? inner : value(inner));
            end = at + length;
        } else if (isLatin(text[at])) {
            const bool number = isDigit(text[at]);
            while (end < text.size() &&
                   (isLatin(text[end]) || (end + 1 < text.size() && isLatin(text[end + 1]) &&
                                           (text[end] == '.' || text[end] == '@' || (text[end] == '-' && !number)))))
                ++end;
            result += word(text, at, end);
        } else {
            result += text[at];
        }
        at = end;
    }
    return result;
}

} // namespace lockscope
