#include "core/copy/builder/named_rows.h"

#include "core/copy/builder/values.h"
#include "core/sql/binding.h"
#include "core/sql/column_uses.h"
#include "core/sql/keywords.h"
#include "core/sql/literal.h"

namespace lockscope::building {
namespace {

constexpr std::size_t mostRowsOfStatement = 12;

std::string shortestMatchOf(std::string_view pattern)
{
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const bool escaped = pattern[i] == '\\' && i + 1 < pattern.size();
        if (escaped || pattern[i] != '%')
            text += pattern[escaped ? ++i : i];
    }
    return text;
}

Strings valuesMeeting(const sql::ColumnUse& use, const Column& column)
{
    const auto& op = use.op;
    // Both sides of a join get the same value.
    if (use.constants.empty())
        return use.joined && op == "=" ? Strings{freshValue(column, {}, false)} : Strings();
    if (has(std::array{"<", ">", "<>", "!="}, op))
        return {shiftedValue(use.constants.front(), column, op == "<" ? -1 : 1)};
    if (op == "LIKE")
        return {sql::quoteString(shortestMatchOf(sql::constantValue(use.constants.front())))};
    return has(std::array{"=", "<=>", "<=", ">=", "IN", "BETWEEN", "IS"}, op) ? use.constants : Strings();
}

std::vector<Values> rowsMeeting(const sql::Statement& statement, const Table& table)
{
    std::map<std::string, Strings> choices;
    std::size_t count = 1;
    for (const auto& use : sql::columnUsesOf(statement)) {
        const auto* column = table.column(use.name);
        if (!column || !use.inCondition || !sql::mayBelongTo(use, statement, table.name))
            continue;
        for (const auto& value : valuesMeeting(use, *column)) {
            addOnce(choices[column->name], value);
            count = std::max(count, choices[column->name].size());
        }
    }
    std::vector<Values> rows(std::min(count, mostRowsOfStatement));
    for (std::size_t i = 0; i < rows.size(); ++i)
        for (const auto& [column, values] : choices)
            rows[i][column] = values[std::min(i, values.size() - 1)];
    return rows;
}

} // namespace

std::vector<Values> rowsNamedBy(const sql::Statement& statement, const Table& table)
{
    if (!statement.uses(table.name))
        return {};
    if (statement.insertRows.empty() || !sameName(statement.table(), table.name))
        return rowsMeeting(statement, table);
    const auto names = sql::columnsFilledBy(statement, table);
    std::vector<Values> rows;
    for (const auto& inserted : statement.insertRows) {
        auto& row = rows.emplace_back();
        for (std::size_t i = 0; i < std::min(names.size(), inserted.size()); ++i)
            if (const auto* column = table.column(names[i]);
                column && sql::isConstant(inserted[i]) && !(column->autoIncrement && inserted[i] == "0"))
                row[column->name] = inserted[i];
    }
    return rows;
}

Values keyOf(const Lock& lock, const Table& table)
{
    Values values;
    const auto fields =
        lock.onRecord() && !lock.key.guessed ? table.recordFields(lock.index) : std::vector<RecordField>();
    for (std::size_t i = 0; i < std::min(fields.size(), lock.key.fields.size()); ++i)
        if (const auto* column = fields[i].column)
            values[column->name] = sql::writeLiteral(lock.key.fields[i], column);
    return values;
}

std::string equalities(const Values& values, std::string_view separator)
{
    return join(mapped(values, [](const auto& each) { return sql::writeName(each.first) + " = " + each.second; }),
                separator);
}

} // namespace lockscope::building
