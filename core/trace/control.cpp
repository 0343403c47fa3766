#include "core/trace/control.h"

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

std::optional<std::string> isolationNamed(std::string_view text)
{
    const auto name = upper(replaceAll(squeeze(text), "-", " "));
    for (const auto* level : {"READ UNCOMMITTED", "READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"})
        if (contains(name, level))
            return level;
    return std::nullopt;
}

void readAssignment(std::string_view assignment, SettingChange& change)
{
    const auto tokens = sql::tokenize(assignment);
    const auto* equals = findIf(tokens, [](const sql::Token& token) { return token.isAny({"=", ":="}); });
    if (!equals || equals == &tokens.front() || equals == &tokens.back())
        return;
    const auto written = lower((equals - 1)->value());
    if (written.starts_with('@') && !written.starts_with("@@")) {
        change.setsUserVariable = true;
        return;
    }
    const auto name = written.substr(written.find_last_of("@.") + 1);
    const auto value = std::string(trim(assignment.substr(equals->end())));
    const bool global = tokens[0].isAny({"GLOBAL", "PERSIST"}) || written.starts_with("@@global.");
    if (name == "tx_isolation" || name == "transaction_isolation")
        (global                   ? change.globalIsolation
         : written == "@@" + name ? change.nextIsolation
                                  : change.isolation) = isolationNamed(value).value_or("");
    else if (!global && name == "autocommit")
        change.autocommit = !containsName({"0", "off", "false"}, sql::constantValue(value));
    else if (!global && has(meaningfulVariables, name))
        change.variables.emplace_back(name, sql::variablesIn(value).empty() ? value : "");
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

SettingChange changeMadeBy(std::string_view setStatement)
{
    SettingChange change;
    const auto tokens = sql::tokenize(setStatement);
    if (tokens.size() < 3)
        return change;
    if (tokens[1].is("TRANSACTION"))
        change.nextIsolation = isolationNamed(setStatement);
    else if (tokens[2].is("TRANSACTION"))
        (tokens[1].is("GLOBAL") ? change.globalIsolation : change.isolation) = isolationNamed(setStatement);
    else
        for (const auto& assignment :
             sql::splitList(setStatement.substr(tokens[0].end(), tokens.back().end() - tokens[0].end())))
            readAssignment(assignment, change);
    return change;
}

} // namespace lockscope::trace
