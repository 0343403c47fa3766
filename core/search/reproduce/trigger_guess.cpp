#include "core/search/reproduce/trigger_guess.h"

#include "core/copy/builder/rows.h"
#include "core/copy/builder/values.h"
#include "core/input/trace/inner_statements.h"
#include "core/sql/binding.h"
#include "core/sql/program.h"
#include "core/sql/statement.h"

namespace lockscope::reproduction {
namespace {

using namespace building;

/// By the table's own spelling of the columns.
Values spelledAs(const Table& table, const Values& values)
{
    Values result;
    for (const auto& [name, value] : values)
        if (const auto* column = table.column(name); column && !column->generated)
            result[column->name] = value;
    return result;
}

std::string ownValue(const Column& column, int serial)
{
    return column.isNumeric() ? std::to_string(serial) : shiftedValue(fmt::format("'{}'", serial), column, serial);
}

} // namespace

const StoredProgram* triggerRunning(std::string_view statement, const Catalog& catalog)
{
    const auto text = squeeze(statement);
    return findIf(catalog.programs, [&](const StoredProgram& program) {
        return program.kind == ProgramKind::Trigger && catalog.table(program.table) &&
               std::ranges::any_of(sql::statementsInBody(program),
                                   [&](const std::string& inner) { return squeeze(inner) == text; });
    });
}

void TriggerRow::aim(const std::string& statement, const Table& table, const Values& key)
{
    const auto inner = sql::analyze(statement);
    const auto bind = [&](const std::string& columnName, const std::string& expression) {
        const auto* column = table.column(columnName);
        if (const auto row = sql::asRowColumn(expression); row && column && key.contains(column->name))
            (row->isNew ? fresh : old).try_emplace(row->name, key.at(column->name));
    };
    if (!inner.uses(table.name))
        return;
    for (const auto& condition : inner.conditions)
        if (condition.op == "=")
            bind(condition.column, condition.value);
    const auto names = sql::columnsFilledBy(inner, table);
    for (const auto& row : inner.insertRows)
        for (std::size_t i = 0; i < std::min(names.size(), row.size()); ++i)
            bind(names[i], row[i]);
}

std::string firingStatement(const StoredProgram& trigger, TriggerRow row, const Catalog& catalog, int serial)
{
    const auto& table = *catalog.table(trigger.table);
    const auto name = sql::writeName(table.name);
    row = {spelledAs(table, row.fresh), spelledAs(table, row.old)};
    if (trigger.event.ends_with("INSERT")) {
        for (const auto& column : table.columns) {
            const bool read = contains(lower(replaceAll(trigger.definition, "`", "")), "new." + lower(column.name));
            if (!column.generated && !column.autoIncrement && (read || (!column.nullable && !column.hasDefault)))
                row.fresh.try_emplace(column.name, table.isIndexed(column.name) ? ownValue(column, serial)
                                                                                : freshValue(column, {}, false));
        }
        return "INSERT " + intoClause(table, row.fresh);
    }
    row.old.insert(row.fresh.begin(), row.fresh.end());
    for (const auto& column : table.clustered() ? table.clustered()->columns() : Strings())
        row.old.try_emplace(column, ownValue(*table.column(column), serial));
    const auto where = row.old.empty() ? " LIMIT 1" : " WHERE " + equalities(row.old, " AND ");
    if (trigger.event.ends_with("DELETE"))
        return fmt::format("DELETE FROM {}{}", name, where);
    std::erase_if(row.fresh, [&](const auto& each) { return sameValue(each.second, row.old.at(each.first)); });
    // A trigger often acts only when a column that it reads has changed.
    const auto body = lower(replaceAll(trigger.definition, "`", ""));
    for (const bool mustBeRead : {true, false})
        for (const auto& column : table.columns)
            if (row.fresh.empty() && !column.generated && !row.old.contains(column.name) &&
                (!mustBeRead || contains(body, "new." + lower(column.name))))
                row.fresh[column.name] = freshValue(column, {neutralValue(column)}, true);
    return fmt::format("UPDATE {} SET {}{}", name, equalities(row.fresh.empty() ? row.old : row.fresh, ", "), where);
}

} // namespace lockscope::reproduction
