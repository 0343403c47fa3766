#include "core/reproduce/values.h"
#include "core/reproduce/world.h"

namespace lockscope::reproduction {
namespace {

GuessedRow parentOf(const GuessedRow& child, const ForeignKey& key, const Table& table, std::size_t serial)
{
    GuessedRow parent{&table};
    for (std::size_t i = 0; i < key.columns.size(); ++i)
        if (const auto value = child.values.find(key.columns[i]);
            value != child.values.end() && value->second != "NULL")
            parent.values[key.parentColumns[i]] = value->second;
    if (parent.values.size() < key.columns.size())
        return {};
    for (const auto& column : table.columns) {
        const bool refers =
            findIf(table.foreignKeys, [&](const ForeignKey& each) { return has(each.columns, column.name); });
        if (column.generated || (column.nullable && refers))
            continue;
        if (table.isIndexed(column.name) && !refers)
            parent.values.try_emplace(column.name,
                                      shiftedValue(freshValue(column, {}, true), column, static_cast<int>(serial)));
        else if (!column.nullable && (refers || !column.hasDefault))
            parent.values.try_emplace(column.name, freshValue(column, {}, false));
    }
    return parent;
}

/// Absent rows get parents too, since a session may insert them.
std::vector<GuessedRow> withParents(std::vector<GuessedRow> rows, const Catalog& catalog)
{
    constexpr std::size_t mostRows = 300;
    for (std::size_t i = 0; i < rows.size() && rows.size() < mostRows; ++i) {
        for (const auto& key : rows[i].table->foreignKeys) {
            const auto* table = catalog.table(key.parent);
            const auto parent = table ? parentOf(rows[i], key, *table, rows.size()) : GuessedRow();
            const auto isIt = [&](const GuessedRow& row) {
                return row.table == table && (row.present || !row.reported.empty()) &&
                       std::ranges::all_of(key.parentColumns, [&](const std::string& column) {
                           return row.values.contains(column) &&
                                  sameValue(row.values.at(column), parent.values.at(column));
                       });
            };
            if (parent.table && !findIf(rows, isIt))
                rows.push_back(parent);
        }
    }
    return rows;
}

std::string originOf(const GuessedRow& row)
{
    Strings guessed;
    for (const auto& entry : row.values)
        if (!has(row.reported, entry.first))
            guessed.push_back(replaceAll(entry.first, "*/", ""));
    return row.reported.empty() ? say("guessed")
           : guessed.empty()    ? say("from the report")
                                : say("from the report; guessed: {}", join(guessed, ", "));
}

} // namespace

std::string intoClause(const Table& table, const Values& values)
{
    Strings names;
    Strings literals;
    for (const auto& column : table.columns) {
        if (values.contains(column.name)) {
            names.push_back(sql::writeName(column.name));
            literals.push_back(values.at(column.name));
        }
    }
    return fmt::format("INTO {} ({}) VALUES ({})", sql::writeName(table.name), join(names, ", "), join(literals, ", "));
}

std::vector<SetupStatement> World::setup(const Evidence& evidence) const
{
    const auto& tables = evidence.catalog.tables;
    std::vector<SetupStatement> statements;
    if (findIf(tables, [](const Table& table) { return !table.foreignKeys.empty(); }))
        statements.push_back({"SET foreign_key_checks = 0"});
    // Old tables have defaults, such as a zero date, that today's SQL mode refuses.
    if (findIf(tables, [](const Table& table) { return contains(table.definition, "'0000-00-00"); }))
        statements.push_back({"SET sql_mode = ''"});
    for (const auto& table : tables)
        statements.push_back({table.definition});
    for (const auto& row : withParents(rows, evidence.catalog))
        if (row.present)
            statements.push_back(
                {fmt::format("INSERT IGNORE {} /* {} */", intoClause(*row.table, row.values), originOf(row))});
    for (const auto& statement : filler) {
        statements.push_back({statement});
        statements.push_back({"ANALYZE TABLE " + sql::writeName(sql::analyze(statement).table())});
    }
    return statements;
}

} // namespace lockscope::reproduction
