#include "core/copy/schema/named_columns.h"

#include "core/sql/keywords.h"

namespace lockscope {
namespace {

NamedColumn& columnCalled(std::vector<NamedColumn>& columns, const std::string& name)
{
    auto* known = findIf(columns, [&](const NamedColumn& each) { return sameName(each.name, name); });
    return known ? *known : columns.emplace_back(NamedColumn{name});
}

void addConstant(NamedColumn& column, const std::string& expression)
{
    if (!sql::isConstant(expression))
        return;
    column.values.push_back(sql::constantValue(expression));
    (sql::tokenize(expression).front().kind == sql::TokenKind::String ? column.text : column.number) = true;
}

bool mayBeColumn(const sql::Tokens& tokens, std::size_t i, const sql::Statement& statement, const std::string& table)
{
    const auto at = [&](std::size_t position) { return position < tokens.size() ? tokens[position] : sql::Token{}; };
    const auto& token = tokens[i];
    const auto tableCalled = [&](const std::string& name) {
        return findIf(statement.tables,
                      [&](const auto& each) { return sameName(each.name, name) || sameName(each.alias, name); });
    };
    if (!token.isName() || at(i + 1).isAny({"(", "."}) || at(i + 1).isLiteral())
        return false;
    if (at(i - 1).is(".")) {
        const auto* owner = tableCalled(at(i - 2).value());
        return owner && sameName(owner->name, table);
    }
    const bool keyword = token.kind == sql::TokenKind::Word &&
                         (sql::isReserved(token.text) || at(i - 1).isLiteral() ||
                          token.isAny({"DUPLICATE", "SHARE", "MODE", "NOWAIT", "SKIP", "LOCKED", "END"}));
    // A name without a table goes to the first table only, lest it be ambiguous.
    return !keyword && !at(i - 1).is("AS") && !tableCalled(token.value()) &&
           (sameName(statement.table(), table) || (statement.nested && !statement.simple()));
}

void addNames(std::vector<NamedColumn>& columns, const sql::Statement& statement, const std::string& table)
{
    const auto tokens = sql::tokenize(statement.text);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (!mayBeColumn(tokens, i, statement, table))
            continue;
        auto& column = columnCalled(columns, tokens[i].value());
        if (i + 2 >= tokens.size())
            continue;
        column.number |= tokens[i + 1].isAny({"+", "-", "*"});
        if (tokens[i + 1].isAny({"=", "<", ">", "<=", ">=", "<>", "!=", "LIKE", "BETWEEN"}))
            addConstant(column, std::string(tokens[i + 2].text));
    }
    for (const auto& condition :
         sameName(statement.table(), table) ? statement.conditions : std::vector<sql::Condition>()) {
        if (condition.op != "=" && condition.op != "IN")
            continue;
        auto& column = columnCalled(columns, condition.column);
        column.searched = true;
        for (const auto& value : sql::bracketedList(condition.value))
            addConstant(column, value);
    }
}

/// Names the places of a row: after a trigger's `NEW.x`, and then, from the end, after the columns named elsewhere.
Strings namesOfPlaces(const Strings& row, const std::vector<NamedColumn>& named)
{
    Strings names = mapped(row, [](const std::string& value) {
        const auto tokens = sql::tokenize(value);
        return tokens.size() == 3 && tokens[1].is(".") ? tokens[2].value() : std::string();
    });
    for (const auto& column : named) {
        if (containsName(names, column.name))
            continue;
        std::size_t place = 0;
        while (place < row.size() && !(names[place].empty() && has(column.values, sql::constantValue(row[place]))))
            ++place;
        if (place == row.size() && column.searched)
            place = static_cast<std::size_t>(std::ranges::find(names, "") - names.begin());
        if (const auto last = std::find(names.rbegin(), names.rend(), ""); last != names.rend())
            (place < row.size() ? names[place] : *last) = column.name;
    }
    for (std::size_t i = 0; i < names.size(); ++i)
        names[i] = names[i].empty() ? fmt::format("column_{}", i + 1) : names[i];
    return names;
}

} // namespace

NamedColumns columnsNamedBy(const std::vector<sql::Statement>& statements, const std::string& table)
{
    NamedColumns result;
    for (const auto& statement : statements)
        if (statement.uses(table))
            addNames(result.columns, statement, table);
    for (const auto& statement : statements) {
        if (!statement.inserts() || !sameName(statement.table(), table))
            continue;
        auto names = statement.insertColumns;
        if (names.empty() && !statement.insertRows.empty()) {
            if (!std::exchange(result.fixed, true))
                result.columns = mapped(namesOfPlaces(statement.insertRows[0], result.columns),
                                        [&](const std::string& name) { return columnCalled(result.columns, name); });
            names = mapped(result.columns, &NamedColumn::name);
        }
        for (std::size_t i = 0; i < names.size(); ++i) {
            auto& column = columnCalled(result.columns, names[i]);
            column.inserted = true;
            for (const auto& row : statement.insertRows)
                if (i < row.size())
                    addConstant(column, row[i]);
        }
    }
    return result;
}

} // namespace lockscope
