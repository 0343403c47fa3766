#include "core/present/outline/readable_sql.h"
#include "core/sql/lexer.h"

namespace lockscope {
namespace {

bool opensLine(const sql::Token& token, const sql::Token& before, const sql::Token& next)
{
    if (before.is("."))
        return false;
    if (token.is("JOIN"))
        return !before.isAny({"INNER", "CROSS", "LEFT", "RIGHT", "OUTER", "NATURAL"});
    if (token.isAny({"LEFT", "RIGHT"}))
        return !next.is("(");
    if (token.is("ON"))
        return next.is("DUPLICATE");
    if (token.is("VALUES"))
        return before.is(")") || before.isName();
    if (token.is("FROM"))
        return !before.is("DELETE");
    return token.isAny({"SELECT", "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", "FOR", "LOCK", "UNION", "SET", "INNER",
                        "CROSS", "STRAIGHT_JOIN", "RETURNING"});
}

} // namespace

std::string formattedSql(std::string_view text)
{
    constexpr std::size_t deepestIndent = 8;
    std::string result;
    std::vector<bool> brackets; // Whether each open one holds a query.
    std::size_t depth = 0;
    bool between = false;
    sql::Token before;
    for (auto token = sql::tokenAt(text, 0); token.kind != sql::TokenKind::End;) {
        const auto next = sql::tokenAt(text, token.end());
        const bool inQuery = brackets.empty() || brackets.back();
        const bool joins = token.isAny({"AND", "OR"}) && !std::exchange(between, false);
        const bool nextRow = brackets.empty() && token.is("(") && result.ends_with("),");
        const bool afterComment = before.kind == sql::TokenKind::Comment && !before.text.starts_with("/*");
        if (!result.empty() && (afterComment || (inQuery && (joins || nextRow || opensLine(token, before, next)))))
            result += '\n' + std::string(4 * std::min(depth, deepestIndent) + (joins || nextRow ? 2 : 0), ' ');
        else if (!result.empty() && token.offset > before.end())
            result += ' ';
        result += token.kind == sql::TokenKind::Comment ? trimRight(token.text) : token.text;
        between = between || token.is("BETWEEN");
        if (token.is("(")) {
            brackets.push_back(next.is("SELECT"));
            depth += brackets.back() ? 1 : 0;
        } else if (token.is(")") && !brackets.empty()) {
            depth -= brackets.back() ? 1 : 0;
            brackets.pop_back();
        }
        before = std::exchange(token, next);
    }
    return result;
}

std::pair<TextRange, TextRange> differingParts(std::string_view a, std::string_view b)
{
    const auto left = sql::tokenize(a);
    const auto right = sql::tokenize(b);
    const auto shared = std::min(left.size(), right.size());
    std::size_t start = 0;
    std::size_t end = 0;
    while (start < shared && left[start].text == right[start].text)
        ++start;
    while (start + end < shared && left[left.size() - 1 - end].text == right[right.size() - 1 - end].text)
        ++end;
    const auto rest = [&](const sql::Tokens& tokens) {
        return start + end == tokens.size() ? TextRange()
                                            : TextRange{tokens[start].offset, tokens[tokens.size() - 1 - end].end()};
    };
    return {rest(left), rest(right)};
}

} // namespace lockscope
