#include "core/sql/control.h"
#include "core/sql/lexer.h"

#include <array>

namespace lockscope::sql {
namespace {

Token codeAt(std::string_view text, std::size_t offset)
{
    auto token = tokenAt(text, offset);
    while (token.kind == TokenKind::Comment)
        token = tokenAt(text, token.end());
    return token;
}

} // namespace

Control controlOf(std::string_view statement)
{
    const auto first = codeAt(statement, 0);
    if (first.isAny({"SELECT", "UPDATE", "INSERT", "DELETE"}))
        return Control::None;
    if (first.kind == TokenKind::End) {
        // Dumps put their SET statements inside versioned comments.
        const auto code = tokenize(statement);
        return !code.empty() && code[0].is("SET") ? Control::Set : Control::Irrelevant;
    }
    const auto second = codeAt(statement, first.end());
    if (first.is("XA"))
        return second.isAny({"START", "BEGIN"}) ? Control::Begin
               : second.is("COMMIT")            ? Control::Commit
               : second.is("ROLLBACK")          ? Control::Rollback
                                                : Control::Irrelevant;
    if ((first.is("BEGIN") && !second.is("NOT")) || (first.is("START") && second.is("TRANSACTION")))
        return Control::Begin;
    if (first.is("COMMIT"))
        return Control::Commit;
    if (first.is("ROLLBACK"))
        return mentions(statement, {"TO"}) ? Control::None : Control::Rollback;
    if (first.is("SET"))
        return second.is("STATEMENT") ? Control::None : Control::Set;
    if (first.is("USE"))
        return Control::Use;
    // A log gives the statement that EXECUTE runs as an entry of its own.
    if (first.isAny({"SHOW", "DESCRIBE", "DESC", "EXPLAIN", "PREPARE", "EXECUTE", "DEALLOCATE", "KILL", "HELP"}) ||
        second.is("PREPARE"))
        return Control::Irrelevant;
    const bool commits = first.isAny({"CREATE", "ALTER", "DROP", "TRUNCATE", "RENAME", "LOCK", "ANALYZE", "OPTIMIZE",
                                      "REPAIR", "CHECK", "FLUSH", "GRANT", "REVOKE"});
    return commits && !second.is("TEMPORARY") ? Control::ImplicitCommit : Control::None;
}

std::string keywordOf(std::string_view statement)
{
    if (const auto first = tokenAt(statement, 0); first.kind != TokenKind::Comment)
        return lower(first.text);
    const auto code = tokenize(statement);
    return code.empty() ? "" : lower(code.front().text);
}

bool opensWith(std::string_view statement, std::initializer_list<std::string_view> keywords)
{
    const auto keyword = keywordOf(statement);
    return std::ranges::any_of(keywords, [&](std::string_view each) { return sameName(each, keyword); });
}

bool startsStatement(std::string_view line)
{
    const auto first = tokenAt(line, 0);
    return first.kind == TokenKind::Comment || first.is("(") ||
           (first.isAny({"SELECT", "INSERT", "UPDATE", "DELETE", "REPLACE", "CALL", "WITH", "ALTER", "CREATE", "LOAD",
                         "LOCK", "SET", "DO"}) &&
            first.end() < trimRight(line).size());
}

} // namespace lockscope::sql
