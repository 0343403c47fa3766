#include "core/sql/containment.h"

#include "core/scenario/scenario.h"
#include "core/sql/lexer.h"
#include "core/sql/statement.h"

namespace lockscope::sql {
namespace {

bool changesServer(const Tokens& tokens)
{
    // With no name, that is the scratch schema.
    if (tokens.size() == 4 && tokens[0].is("ALTER") && tokens[1].is("DATABASE") && tokens[2].is("COLLATE"))
        return false;
    if (tokens.size() > 1 && tokens[0].isAny({"CREATE", "ALTER", "DROP", "RENAME"}))
        for (std::size_t i = 1; i < std::min<std::size_t>(tokens.size(), 4) &&
                                !tokens[i].isAny({"TABLE", "INDEX", "VIEW", "TRIGGER", "PROCEDURE", "FUNCTION"});
             ++i)
            if (tokens[i].isAny({"DATABASE", "SCHEMA", "USER", "ROLE", "INSTANCE", "SERVER", "TABLESPACE"}))
                return true;
    if (tokens[0].isAny({"USE", "GRANT", "REVOKE", "FLUSH", "RESET", "PURGE", "KILL", "SHUTDOWN", "RESTART", "INSTALL",
                         "UNINSTALL", "CHANGE", "STOP", "CLONE", "BACKUP"}) ||
        (tokens.size() > 1 &&
         ((tokens[0].is("START") && tokens[1].isAny({"SLAVE", "REPLICA", "GROUP_REPLICATION"})) ||
          (tokens[0].is("LOCK") && tokens[1].is("INSTANCE")) || (tokens[0].is("SET") && tokens[1].is("PASSWORD")))))
        return true;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const auto text = lower(tokens[i].text);
        const bool global = tokens[i].isAny({"GLOBAL", "PERSIST", "PERSIST_ONLY"}) || text.starts_with("@@global") ||
                            text.starts_with("@@persist");
        if ((global && (tokens[i - 1].is("SET") || (tokens[0].is("SET") && tokens[i - 1].is(",")))) ||
            tokens[i].isAny({"OUTFILE", "DUMPFILE"}))
            return true;
    }
    return false;
}

/// Where a statement can begin inside the body of a routine, a trigger or an event.
bool beginsInnerStatement(const Tokens& tokens, std::size_t i, bool inHeader)
{
    const auto& before = tokens[i - 1];
    if (before.isAny({";", "BEGIN", "ATOMIC", "LOOP", "SQLEXCEPTION", "SQLWARNING", "FOUND"}))
        return true;
    // Elsewhere a word such as `stop` may be a column, and is then followed by an operator.
    const bool readsAsName = i + 1 == tokens.size() || tokens[i + 1].kind == TokenKind::Symbol ||
                             tokens[i + 1].isAny({"END", "ELSE", "WHEN", "AND", "OR", "IS", "IN", "NOT", "LIKE",
                                                  "BETWEEN", "DIV", "MOD", "INT", "ON", "AFTER", "BEFORE"});
    return !readsAsName &&
           (before.isAny({"THEN", "ELSE", "DO", "REPEAT"}) ||
            (inHeader && (before.isAny({")", "ROW", "DETERMINISTIC", "SQL", "DATA", "DEFINER", "INVOKER"}) ||
                          before.kind == TokenKind::String)));
}

bool holdsStatements(const Tokens& tokens)
{
    const auto kind = std::ranges::find_if(tokens, [](const Token& token) {
        return token.isAny({"PROCEDURE", "FUNCTION", "TRIGGER", "EVENT", "TABLE", "VIEW", "INDEX"});
    });
    return tokens[0].isAny({"BEGIN", "IF", "CASE", "LOOP", "WHILE", "REPEAT", "FOR"}) ||
           (tokens[0].isAny({"CREATE", "ALTER"}) && kind != tokens.end() && !kind->isAny({"TABLE", "VIEW", "INDEX"}));
}

/// The statement itself, and those in its body.
std::vector<Tokens> statementsIn(const Tokens& tokens)
{
    std::vector<Tokens> statements{tokens};
    if (!holdsStatements(tokens))
        return statements;
    bool inHeader = true;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        inHeader = inHeader && !tokens[i - 1].isAny({"BEGIN", "SELECT", "SET", "RETURN", "INTO", "FROM", "JOIN"});
        const auto first = tokens.begin() + static_cast<std::ptrdiff_t>(i);
        if (!first->is(";") && beginsInnerStatement(tokens, i, inHeader))
            statements.emplace_back(
                first, std::find_if(first, tokens.end(), [](const Token& token) { return token.is(";"); }));
    }
    return statements;
}

} // namespace

void requireContained(const std::string& statement, const Strings& otherSchemas, int line)
{
    const auto tokens = tokenize(statement);
    if (tokens.empty())
        return;
    const auto statements = statementsIn(tokens);
    if (std::ranges::any_of(statements, changesServer))
        throw ScenarioError(
            line, 1, say("this statement would act outside the scratch schema, which is allowed only in the sandbox."));
    // `shop.id` is a column when the statement has a table or an alias `shop`, and `id` is not among its tables.
    const auto parsed = analyze(statement);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        const auto name = tokens[i].value();
        // Under ANSI_QUOTES, a string before a dot is a name.
        if ((!tokens[i].isName() && tokens[i].kind != TokenKind::String) || !tokens[i + 1].is(".") ||
            !containsName(otherSchemas, name))
            continue;
        const bool qualifiesColumn =
            findIf(parsed.tables, [&](const RowSource& each) { return each.name == name || each.alias == name; }) &&
            !parsed.uses(tokens[i + 2].value());
        const bool readsLocks = sameName(name, "performance_schema") && parsed.verb == Verb::Select;
        if (!qualifiesColumn && !readsLocks)
            throw ScenarioError(line, 1,
                                say("this statement names the schema {}. On your own server a scenario has to stay "
                                    "inside its scratch schema.",
                                    name));
    }
    // Prepared text is a statement too.
    for (const auto& each : statements) {
        if (each.size() < 3 || (!each[0].is("PREPARE") && !(each[0].is("EXECUTE") && each[1].is("IMMEDIATE"))))
            continue;
        if (each.back().kind != TokenKind::String || !each[each.size() - 2].isAny({"FROM", "IMMEDIATE"}))
            throw ScenarioError(line, 1,
                                say("a statement that is built at run time cannot be checked to stay inside the "
                                    "scratch schema. Use the sandbox."));
        if (mentions(each.back().value(), {"GET_LOCK", "RELEASE_LOCK", "XA"}))
            throw ScenarioError(
                line, 1,
                say("a prepared statement's lock name could be one that your application uses. Use the sandbox."));
        requireContained(each.back().value(), otherSchemas, line);
    }
}

} // namespace lockscope::sql
