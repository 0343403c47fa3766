#include "core/input/trace/inner_statements.h"

#include "core/sql/binding.h"

namespace lockscope::trace {
namespace {

bool namesAnyOf(std::string_view statement, const Strings& names)
{
    return std::ranges::any_of(sql::tokenize(statement), [&](const sql::Token& token) {
        return token.isName() && containsName(names, token.value());
    });
}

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

std::optional<std::string> constantOrNothing(const std::optional<std::string>& expression)
{
    return expression && sql::isConstant(*expression) ? expression : std::nullopt;
}

std::vector<InnerStatement> runByTrigger(const sql::Statement& outer, const Table& table, const StoredProgram& trigger)
{
    constexpr std::size_t mostRows = 50;
    const bool fires = trigger.event.ends_with("INSERT") ? outer.inserts()
                       : trigger.event.ends_with("UPDATE")
                           ? outer.verb == sql::Verb::Update || outer.upsert
                           : outer.verb == sql::Verb::Delete || outer.verb == sql::Verb::Replace;
    std::vector<InnerStatement> result;

    for (std::size_t row = 0; fires && row < std::clamp<std::size_t>(outer.insertRows.size(), 1, mostRows); ++row) {
        const auto valueOf = [&](bool isNew, const std::string& column) {
            if (const auto inserted = sql::insertedValue(outer, table, column, row))
                return constantOrNothing(inserted);
            const auto* assigned = isNew ? outer.assignment(column) : nullptr;
            return constantOrNothing(assigned ? assigned->value : outer.equality(column));
        };
        for (const auto& inner : statementsInBody(trigger))
            result.push_back({&trigger, inner, withTriggerRow(inner, valueOf)});
    }
    return result;
}

std::vector<InnerStatement> runByProcedure(const sql::Statement& call, const StoredProgram& procedure)
{
    const auto listIn = [](std::string_view text) {
        const auto open = std::min(text.find('('), text.size());
        auto end = open;
        int depth = 0;
        for (auto token = sql::tokenAt(text, open); token.kind != sql::TokenKind::End;
             token = sql::tokenAt(text, end)) {
            end = token.end();
            if ((depth += token.is("(") ? 1 : token.is(")") ? -1 : 0) == 0)
                break;
        }
        return sql::bracketedList(text.substr(open, end - open));
    };
    const auto parameters = listIn(procedure.definition);
    const auto& called = call.tree->scopes.front().others;
    const auto arguments = called.empty() ? Strings()
                                          : mapped(called.front().operands,
                                                   [&](const sql::Expression& each) { return call.at(each.span); });
    std::map<std::string, std::string> values;
    for (std::size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i)
        if (const auto tokens = sql::tokenize(parameters[i]); tokens.size() > 1 && sql::isConstant(arguments[i]))
            values[lower(tokens[tokens[0].isAny({"IN", "OUT", "INOUT"}) ? 1 : 0].value())] = arguments[i];
    return mapped(statementsInBody(procedure), [&](const std::string& inner) {
        return InnerStatement{&procedure, inner, sql::replaceTokens(inner, [&](const sql::Token& token) {
                                  const auto value = token.isName() ? values.find(lower(token.value())) : values.end();
                                  return value == values.end() ? std::nullopt : std::optional(value->second);
                              })};
    });
}

} // namespace

Strings statementsInBody(const StoredProgram& program)
{
    const auto tokens = sql::tokenize(program.definition);
    Strings statements;
    for (std::size_t i = 2; i < tokens.size(); ++i) {
        const bool afterHeading = tokens[i - 1].isAny({")", "SQL", "DATA", "DETERMINISTIC", "DEFINER", "INVOKER"}) ||
                                  tokens[i - 2].is("COMMENT");
        const bool opens = tokens[i - 1].isAny({"ROW", "BEGIN", ";", "THEN", "ELSE", "DO", "LOOP", "REPEAT"}) ||
                           tokens[i - 2].isAny({"FOLLOWS", "PRECEDES"}) ||
                           (afterHeading && statements.empty() && program.kind == ProgramKind::Procedure);
        if (!opens || !tokens[i].isAny({"INSERT", "REPLACE", "UPDATE", "DELETE", "SELECT"}) ||
            (i + 1 < tokens.size() && tokens[i + 1].is("(") && !tokens[i].is("SELECT")))
            continue;
        const auto first = tokens[i].offset;
        while (i + 1 < tokens.size() && !tokens[i + 1].is(";"))
            ++i;
        statements.push_back(program.definition.substr(first, tokens[i].end() - first));
    }
    return statements;
}

std::vector<InnerStatement> statementsRunFor(const sql::Statement& outer, const Catalog& catalog)
{
    std::vector<InnerStatement> result;
    const auto* table = outer.writes() ? catalog.table(outer.table()) : nullptr;
    for (const auto& program : catalog.programs) {
        if (table && program.kind == ProgramKind::Trigger && sameName(program.table, table->name))
            std::ranges::move(runByTrigger(outer, *table, program), std::back_inserter(result));
        else if (outer.verb == sql::Verb::Call && program.kind == ProgramKind::Procedure &&
                 namesAnyOf(outer.text, {program.name}))
            std::ranges::move(runByProcedure(outer, program), std::back_inserter(result));
    }
    return result;
}

std::string
withTriggerRow(std::string_view statement,
               const std::function<std::optional<std::string>(bool isNew, const std::string& column)>& valueOf)
{
    std::size_t replacedUpTo = 0;
    return sql::replaceTokens(statement, [&](const sql::Token& token) -> std::optional<std::string> {
        if (token.offset < replacedUpTo)
            return "";
        const auto dot = sql::tokenAt(statement, token.end());
        if (!token.isName() || !dot.is(".") || !containsName({"NEW", "OLD"}, token.value()))
            return std::nullopt;
        const auto column = sql::tokenAt(statement, dot.end());
        auto value = valueOf(sameName(token.value(), "NEW"), column.value());
        replacedUpTo = value ? column.end() : 0;
        return value;
    });
}

InnerStatements::InnerStatements(const Catalog* catalog)
{
    if (!catalog)
        return;
    const auto handle = [](const StoredProgram& program) {
        return program.kind == ProgramKind::Trigger ? program.table : program.name;
    };
    std::multimap<std::string, std::string> namedBy;
    for (const auto& program : catalog->programs)
        for (const auto& token : sql::tokenize(program.definition))
            if (token.isName())
                namedBy.emplace(lower(token.value()), lower(handle(program)));
    for (const auto& program : catalog->programs) {
        if (program.kind != ProgramKind::Trigger && program.kind != ProgramKind::Function)
            continue;
        Strings startedBy{lower(handle(program))};
        for (std::size_t i = 0; i < startedBy.size(); ++i)
            for (auto [each, end] = namedBy.equal_range(startedBy[i]); each != end; ++each)
                addOnce(startedBy, each->second);
        for (const auto& statement : statementsInBody(program))
            m_bodies.emplace(squeeze(statement), startedBy);
    }
}

bool InnerStatements::includes(std::string_view statement, std::string_view outer) const
{
    if (usesTriggerRow(statement))
        return true;
    if (m_bodies.empty())
        return false;
    const auto [first, last] = m_bodies.equal_range(squeeze(statement));
    return std::any_of(first, last, [&](const auto& body) { return namesAnyOf(outer, body.second); });
}

std::string shapeInProgram(std::string_view statement)
{
    const auto tokens = sql::tokenize(statement);
    std::string shape;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool named = tokens[i].is("NAME_CONST") && i + 2 < tokens.size();
        shape += lower(tokens[named ? i + 2 : i].value()) + ' ';
        while (named && i + 1 < tokens.size() && !tokens[i].is(")"))
            ++i;
    }
    return shape;
}

bool usesTriggerRow(std::string_view statement)
{
    if (!hasRowPrefix(statement))
        return false;
    const auto tokens = sql::tokenize(statement);
    if (tokens.empty() || tokens[0].isAny({"CREATE", "ALTER"}))
        return false;
    bool qualifies = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens[i].isName() || !containsName({"NEW", "OLD"}, tokens[i].value()) || (i > 0 && tokens[i - 1].is(".")))
            continue;
        // An alias can have these names too, as in `VALUES (1) AS new`.
        if (i + 1 == tokens.size() || !tokens[i + 1].is("."))
            return false;
        qualifies = true;
    }
    return qualifies;
}

} // namespace lockscope::trace
