#include "core/copy/schema/named_columns.h"

#include "core/sql/column_uses.h"
#include "core/sql/keywords.h"
#include "core/sql/literal.h"
#include "core/sql/program.h"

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
    if (const auto start = lower(expression.substr(0, 2)); start == "x'" || start == "0x") {
        column.values.push_back("0x" + upper(replaceAll(expression.substr(2), "'", "")));
        column.type = "varbinary(191)";
        return;
    }
    const auto constant = sql::constantsIn(expression).front();
    column.values.push_back(constant.value);
    (constant.isString ? column.text : column.number) = true;
}

void addNames(std::vector<NamedColumn>& columns, const sql::Statement& statement, const std::string& table)
{
    // A name without a table goes to the first table only, lest it be ambiguous.
    const bool isFirst = sameName(statement.table(), table);
    for (const auto& name : isFirst ? statement.insertColumns : Strings())
        columnCalled(columns, name);
    for (const auto& use : sql::columnUsesOf(statement)) {
        if (!sql::mayBelongTo(use, statement, table) || (use.qualifier.empty() && !isFirst && !statement.nested))
            continue;
        auto& column = columnCalled(columns, use.name);
        column.number |= use.op == "+" || use.op == "-" || use.op == "*";
        if (has(std::array{"=", "<", ">", "<=", ">=", "<>", "!=", "LIKE", "BETWEEN"}, use.op) && !use.constants.empty())
            addConstant(column, use.constants.front());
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
    Strings names =
        mapped(row, [](const std::string& value) { return sql::asRowColumn(value).value_or(sql::RowColumn()).name; });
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
