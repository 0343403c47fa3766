#include "core/input/trace/control.h"

#include "core/sql/statement.h"

#include <array>

namespace lockscope::trace {
namespace {

constexpr auto meaningfulVariables =
    std::to_array<std::string_view>({"sql_mode", "foreign_key_checks", "unique_checks", "innodb_snapshot_isolation",
                                     "auto_increment_increment", "auto_increment_offset"});

sql::Token codeAt(std::string_view text, std::size_t offset)
{
    auto token = sql::tokenAt(text, offset);
    while (token.kind == sql::TokenKind::Comment)
        token = sql::tokenAt(text, token.end());
    return token;
}

} // namespace

Control controlOf(std::string_view statement)
{
    const auto first = codeAt(statement, 0);
    if (first.isAny({"SELECT", "UPDATE", "INSERT", "DELETE"}))
        return Control::None;
    if (first.kind == sql::TokenKind::End) {
        // Dumps put their SET statements inside versioned comments.
        const auto code = sql::tokenize(statement);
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
        return sql::mentions(statement, {"TO"}) ? Control::None : Control::Rollback;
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

sql::SettingChange meaningfulChangeBy(std::string_view setStatement)
{
    auto change = sql::changeMadeBy(setStatement);
    std::erase_if(change.variables, [](const auto& variable) { return !has(meaningfulVariables, variable.first); });
    for (auto& [name, value] : change.variables)
        if (!sql::variablesIn(value).empty())
            value.clear();
    return change;
}

} // namespace lockscope::trace
