#include "core/copy/builder/named_rows.h"

#include "core/copy/builder/values.h"
#include "core/sql/binding.h"
#include "core/sql/keywords.h"
#include "core/sql/literal.h"

namespace lockscope::building {
namespace {

constexpr std::size_t mostRowsOfStatement = 12;

/// The constant that starts at a token; empty when none does.
std::string constantAt(const sql::Tokens& tokens, std::size_t i)
{
    if (i + 1 < tokens.size() && tokens[i + 1].isLiteral() && (tokens[i].is("-") || tokens[i].text.starts_with('_')))
        return fmt::format("{}{}", tokens[i].is("-") ? "-" : "", tokens[i + 1].text);
    if (i < tokens.size() && tokens[i].isAny({"TRUE", "FALSE"}))
        return tokens[i].is("TRUE") ? "1" : "0";
    return i < tokens.size() && tokens[i].isLiteral() ? std::string(tokens[i].text) : "";
}

/// Values that meet the comparison that follows a column's name at `i`.
Strings valuesMeeting(const sql::Tokens& tokens, std::size_t i, const Column& column)
{
    const auto& comparison = tokens[i];
    const auto value = constantAt(tokens, i + 1);
    Strings values;
    if (comparison.is("IN") && tokens[i + 1].is("(")) {
        for (++i; i < tokens.size() && !tokens[i].isAny({")", "SELECT"}); ++i)
            if (const auto listed = constantAt(tokens, i + 1); tokens[i].isAny({"(", ","}) && !listed.empty())
                values.push_back(listed);
    } else if (comparison.is("IS") && tokens[i + 1].is("NULL")) {
        values = {"NULL"};
    } else if (value.empty()) {
        // A join: both sides get the same value.
        if (comparison.is("=") && tokens[i + 1].isName() && !sql::isReserved(tokens[i + 1].text))
            values = {freshValue(column, {}, false)};
    } else if (comparison.isAny({"=", "<=>", "<=", ">="})) {
        values = {value};
    } else if (comparison.isAny({"<", ">", "<>", "!="})) {
        values = {shiftedValue(value, column, comparison.is("<") ? -1 : 1)};
    } else if (comparison.is("LIKE")) {
        values = {replaceAll(value, "%", "")};
    } else if (comparison.is("BETWEEN")) {
        values = {value};
        if (const auto last = constantAt(tokens, i + (value.starts_with('-') ? 4 : 3)); !last.empty())
            values.push_back(last);
    }
    return values;
}

std::vector<Values> rowsMeeting(const sql::Statement& statement, const Table& table)
{
    const auto tokens = sql::tokenize(statement.text);
    std::map<std::string, Strings> choices;
    std::size_t count = 1;
    bool inCondition = false;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        inCondition =
            (inCondition || tokens[i].isAny({"WHERE", "ON"})) && !tokens[i].isAny({"SET", "DUPLICATE", "ORDER"});
        const auto* column = inCondition && tokens[i].isName() ? table.column(tokens[i].value()) : nullptr;
        const auto* owner =
            i > 1 && tokens[i - 1].is(".")
                ? findIf(statement.tables,
                         [&](const sql::RowSource& each) {
                             return sameName(each.alias.empty() ? each.name : each.alias, tokens[i - 2].value());
                         })
                : nullptr;
        if (!column || (owner && !sameName(owner->name, table.name)))
            continue;
        auto values = i + 2 < tokens.size() ? valuesMeeting(tokens, i + 1, *column) : Strings();
        if (values.empty() && i > 2 && tokens[i - 1].is(".") && tokens[i - 3].is("="))
            values = {freshValue(*column, {}, false)};
        for (const auto& value : values) {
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

} // namespace lockscope::building
