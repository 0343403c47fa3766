#include "core/sql/program.h"

#include "core/sql/control.h"
#include "core/sql/keywords.h"
#include "core/sql/lexer.h"
#include "core/sql/reach.h"
#include "core/sql/script.h"

namespace lockscope::sql {
namespace {

/// The quick test, since nearly no statement passes it.
bool hasRowPrefix(std::string_view text)
{
    for (auto dot = text.find('.', 3); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
        const auto end = text[dot - 1] == '`' && dot > 3 ? dot - 1 : dot;
        const auto last = text[end - 1] | ' ';
        if ((last == 'w' && sameName(text.substr(end - 3, 3), "new")) ||
            (last == 'd' && sameName(text.substr(end - 3, 3), "old")))
            return true;
    }
    return false;
}

/// Whether the name at this position is a table's or an alias, and not a column's.
bool namesRowSource(const Tokens& tokens, std::size_t position)
{
    if (position == 0 || (position + 1 < tokens.size() && tokens[position + 1].is("=")))
        return false;
    const auto& before = tokens[position - 1];
    return before.isAny({"AS", ")", "FROM", "JOIN", "UPDATE"}) || (before.isName() && !isReserved(before.text));
}

struct RowMention {
    RowColumn column;
    Span span;
};

std::vector<RowMention> rowMentionsIn(std::string_view code)
{
    std::vector<RowMention> mentions;
    const auto tokens = hasRowPrefix(code) ? tokenize(code) : Tokens();
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens[i].isName() || !containsName({"NEW", "OLD"}, tokens[i].value()) || (i > 0 && tokens[i - 1].is(".")))
            continue;
        if (i + 2 >= tokens.size() || !tokens[i + 1].is(".")) {
            if (namesRowSource(tokens, i))
                return {};
            continue;
        }
        mentions.push_back(
            {{sameName(tokens[i].value(), "NEW"), tokens[i + 2].value()}, {tokens[i].offset, tokens[i + 2].end()}});
    }
    return mentions;
}

} // namespace

std::vector<BodyStatement> innerStatements(std::string_view definition)
{
    const auto tokens = tokenize(definition);
    std::vector<BodyStatement> found;
    int depth = 0;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        depth += tokens[i].is("(") ? 1 : tokens[i].is(")") ? -1 : 0;
        const bool starts = tokens[i].isAny({"SELECT", "WITH", "UPDATE", "DELETE", "CALL", "COMMIT", "ROLLBACK"}) ||
                            (tokens[i].isAny({"INSERT", "REPLACE"}) && !tokens[i + 1].is("("));
        if (depth != 0 || !starts || tokens[i - 1].isAny({"BEFORE", "AFTER", "OR", ".", "TRANSACTION"}))
            continue;
        auto last = i;
        while (last + 1 < tokens.size() && !tokens[last + 1].is(";"))
            ++last;
        found.push_back({tokens[i].offset,
                         std::string(definition.substr(tokens[i].offset, tokens[last].end() - tokens[i].offset)),
                         tokens[i - 1].is("FOR")});
        i = last;
    }
    return found;
}

Strings statementsInBody(const StoredProgram& program)
{
    Strings statements;
    for (auto& inner : innerStatements(program.definition))
        if (!inner.isCursor && !opensWith(inner.text, {"CALL", "COMMIT", "ROLLBACK"}))
            statements.push_back(std::move(inner.text));
    return statements;
}

Strings plainBody(const StoredProgram& trigger)
{
    auto rest = trigger.definition;
    const auto inner = innerStatements(trigger.definition);
    for (const auto& each : inner)
        rest.replace(each.offset, each.text.size(), each.text.size(), ' ');
    const auto tokens = tokenize(rest);
    const auto row = std::ranges::find_if(tokens, [](const Token& token) { return token.is("ROW"); });
    const bool plain = row != tokens.end() && std::all_of(row + 1, tokens.end(), [](const Token& token) {
                           return token.isAny({"BEGIN", "END", ";"});
                       });
    return plain ? mapped(inner, &BodyStatement::text) : Strings();
}

bool leavesTransactionOpen(const StoredProgram& procedure, const Catalog& catalog)
{
    const auto tokens = tokenize(procedure.definition);
    bool open = false;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const bool mayEnd =
            tokens[i].is("COMMIT") ||
            (tokens[i - 1].is("CALL") && reachOf(fmt::format("CALL {}()", tokens[i].text), catalog).endsTransactions);
        open = (open && !mayEnd) || (tokens[i - 1].is("START") && tokens[i].is("TRANSACTION"));
    }
    return open;
}

Strings parametersOf(const StoredProgram& routine)
{
    Strings names;
    int depth = 0;
    bool nameIsNext = false;
    for (const auto& token : tokenize(routine.definition)) {
        depth += token.is("(") ? 1 : 0;
        if (token.is(")") && --depth == 0)
            break;
        if (token.isAny({"IN", "OUT", "INOUT"}))
            continue;
        if (std::exchange(nameIsNext, depth == 1 && token.isAny({"(", ","})))
            names.push_back(token.value());
    }
    return names;
}

Strings tablesNamedBy(const StoredProgram& program)
{
    auto texts = statementsInBody(program);
    const auto tokens = tokenize(program.definition);
    for (const auto& token : tokens)
        if (token.is("SELECT"))
            texts.push_back(readStatement(program.definition, token.offset, ";").text);
    Strings names;
    for (const auto& text : texts)
        for (const auto& table : analyze(text).tables)
            addOnce(names, table.name);
    return names;
}

Strings routinesCalledBy(std::string_view code)
{
    const auto tokens = tokenize(code);
    Strings called;
    for (std::size_t i = 1; i < tokens.size(); ++i)
        if (tokens[i - 1].is("CALL") || (tokens[i - 1].isName() && tokens[i].is("(")))
            addOnce(called, tokens[tokens[i].is("(") ? i - 1 : i].value());
    return called;
}

std::vector<RowColumn> rowColumnsIn(std::string_view code)
{
    return mapped(rowMentionsIn(code), &RowMention::column);
}

std::optional<RowColumn> asRowColumn(std::string_view expression)
{
    const auto mentions = rowMentionsIn(expression);
    return !mentions.empty() && tokenize(expression).size() == 3 ? std::optional(mentions.front().column)
                                                                 : std::nullopt;
}

bool usesTriggerRow(std::string_view statement)
{
    return !rowMentionsIn(statement).empty() && !opensWith(statement, {"CREATE", "ALTER"});
}

std::string withTriggerRow(std::string_view statement, const RowValue& valueOf)
{
    std::string result;
    std::size_t copied = 0;
    for (const auto& [column, span] : rowMentionsIn(statement)) {
        if (const auto value = valueOf(column.isNew, column.name)) {
            result.append(statement.substr(copied, span.begin - copied)).append(*value);
            copied = span.end;
        }
    }
    return result.append(statement.substr(copied));
}

bool hasProgramVariable(std::string_view statement)
{
    return contains(statement, "NAME_CONST(") && mentions(statement, {"NAME_CONST"});
}

std::string shapeInProgram(std::string_view statement)
{
    const auto tokens = tokenize(statement);
    std::string shape;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool named = tokens[i].is("NAME_CONST") && i + 2 < tokens.size();
        shape += lower(tokens[named ? i + 2 : i].value()) + ' ';
        while (named && i + 1 < tokens.size() && !tokens[i].is(")"))
            ++i;
    }
    return shape;
}

} // namespace lockscope::sql
