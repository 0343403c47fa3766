#include "core/sql/shared_names.h"

#include "core/sql/lexer.h"

namespace lockscope::sql {
namespace {

constexpr std::size_t longestSharedName = 64;

/// A quick look, so that the rows of a large setup are not tokenised.
bool mayNameSomethingShared(std::string_view statement)
{
    const auto text = lower(statement);
    return contains(text, "_lock") || text.starts_with("xa") || contains(text, " xa ") || contains(text, "\nxa ");
}

/// The position of the comma or the bracket that ends the argument which starts at `first`.
std::size_t endOfArgument(const Tokens& tokens, std::size_t first)
{
    int depth = 0;
    for (; first < tokens.size() && (depth > 0 || !tokens[first].isAny({",", ")"})); ++first)
        depth += tokens[first].is("(") ? 1 : tokens[first].is(")") ? -1 : 0;
    return first;
}

std::string replaceLockNames(std::string_view statement,
                             const std::function<std::string(std::string_view)>& replacement)
{
    const auto tokens = tokenize(statement);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (!tokens[i].isAny({"GET_LOCK", "RELEASE_LOCK", "IS_FREE_LOCK", "IS_USED_LOCK"}) || !tokens[i + 1].is("("))
            continue;
        const auto end = endOfArgument(tokens, i + 2);
        if (end == i + 2)
            continue;
        const auto begin = tokens[i + 2].offset;
        result.append(statement.substr(copied, begin - copied));
        copied = tokens[end - 1].end();
        result += replacement(statement.substr(begin, copied - begin));
        i = end;
    }
    return result.append(statement.substr(copied));
}

std::string bytesOf(const Token& literal)
{
    if (literal.kind == TokenKind::String)
        return literal.value();
    return fromHex(literal.text.substr(2, literal.text.size() - (literal.text.ends_with('\'') ? 3 : 2)));
}

} // namespace

std::string SharedNames::lockName(std::string_view expression) const
{
    const auto room = longestSharedName - m_prefix.size();
    if (const auto token = tokenAt(expression, 0); token.text == expression && token.kind == TokenKind::String &&
                                                   token.text.size() > 2 && token.text.size() <= room)
        return std::string(expression).insert(1, m_prefix);
    // A name that is too long for the server stays so, and fails as it would have.
    return fmt::format("CONCAT('{0}', IF(CHAR_LENGTH({1}) BETWEEN {2} AND {3}, LEFT(SHA2({1}, 256), {4}), {1}))",
                       m_prefix, expression, room + 1, longestSharedName, room);
}

std::string SharedNames::transactionName(std::string_view bytes) const
{
    const bool fits = m_prefix.size() + bytes.size() <= longestSharedName;
    const auto name = fits ? std::string(bytes) : fmt::format("{:x}", std::hash<std::string_view>()(bytes));
    return fmt::format("x'{}'", toHex(m_prefix + name));
}

std::string SharedNames::withPrefix(std::string statement)
{
    if (!mayNameSomethingShared(statement))
        return statement;
    if (!m_prefix.empty())
        statement = replaceLockNames(statement, std::bind_front(&SharedNames::lockName, this));

    const auto tokens = tokenize(statement);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t i = 2; i < tokens.size(); ++i) {
        if (!tokens[i - 2].is("XA") || !tokens[i].isLiteral())
            continue;
        const auto name = m_prefix.empty() ? std::string(tokens[i].text) : transactionName(bytesOf(tokens[i]));
        result.append(statement, copied, tokens[i].offset - copied).append(name);
        copied = tokens[i].end();
        auto last = i;
        while (last + 2 < tokens.size() && tokens[last + 1].is(","))
            last += 2;
        if (tokens[i - 1].is("PREPARE"))
            addOnce(m_prepared, name + statement.substr(copied, tokens[last].end() - copied));
    }
    return result.append(statement, copied);
}

std::string SharedNames::withoutPrefix(const std::string& statement) const
{
    if (m_prefix.empty() || !mayNameSomethingShared(statement))
        return statement;
    const auto wrapper = fmt::format("CONCAT('{}', IF(CHAR_LENGTH(", m_prefix);
    const auto unwrapped = replaceLockNames(statement, [&](std::string_view expression) {
        if (!expression.starts_with(wrapper))
            return replaceAll(expression, m_prefix, "");
        const auto rest = expression.substr(wrapper.size());
        const auto tokens = tokenize(rest);
        return std::string(rest.substr(0, tokens.at(endOfArgument(tokens, 0)).offset));
    });
    return replaceAll(unwrapped, "x'" + toHex(m_prefix), "x'");
}

} // namespace lockscope::sql
