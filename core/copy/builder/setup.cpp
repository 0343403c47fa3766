#include "core/copy/builder/rows.h"
#include "core/copy/builder/values.h"
#include "core/copy/schema/definitions.h"

namespace lockscope::building {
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
std::vector<GuessedRow> withParents(std::vector<GuessedRow> rows, const Catalog& catalog, const DumpedRows& dump)
{
    constexpr std::size_t mostRows = 300;
    for (std::size_t i = 0; i < rows.size() && rows.size() < mostRows; ++i) {
        for (const auto& key : rows[i].table->foreignKeys) {
            const auto* table = catalog.table(key.parent);
            const auto parent = table ? parentOf(rows[i], key, *table, rows.size()) : GuessedRow();
            const auto isIt = [&](const GuessedRow& row) {
                return row.table == table && (row.present || row.displaces || !row.reported.empty()) &&
                       std::ranges::all_of(key.parentColumns, [&](const std::string& column) {
                           return row.values.contains(column) &&
                                  sameValue(row.values.at(column), parent.values.at(column));
                       });
            };
            auto wanted = parent.values;
            std::erase_if(wanted, [&](const auto& entry) { return !has(key.parentColumns, entry.first); });
            if (parent.table && (!rows[i].dumped || dump.empty()) && !findIf(rows, isIt) && !dump.find(*table, wanted))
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
    return row.dumped             ? say("from the dump")
           : row.reported.empty() ? say("guessed")
           : guessed.empty()      ? say("from the report")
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

Strings writeSetup(const Catalog& catalog, const GuessedRows& rows, const DumpedRows& dump, const Strings& filler)
{
    const auto& tables = catalog.tables;
    Strings statements;
    if (!catalog.collation.empty() && !catalog.programs.empty())
        statements.push_back("ALTER DATABASE COLLATE " + catalog.collation);
    if (findIf(tables, [](const Table& table) { return !table.foreignKeys.empty(); }))
        statements.emplace_back("SET foreign_key_checks = 0");
    // Old tables have defaults and values, such as a zero date, that today's SQL mode refuses.
    const bool lenient =
        !dump.empty() || findIf(tables, [](const Table& table) { return contains(table.definition, "'0000-00-00"); });
    if (lenient)
        statements.emplace_back("SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO'");
    for (const auto& table : tables)
        statements.push_back(table.definition);
    for (const auto& table : tables)
        std::ranges::move(dump.inserts(table, rows), std::back_inserter(statements));
    for (const auto& row : withParents(rows, catalog, dump))
        if (row.present && (!row.dumped || dump.empty()))
            statements.push_back(
                fmt::format("INSERT IGNORE {} /* {} */", intoClause(*row.table, row.values), originOf(row)));
    for (const auto& statement : filler) {
        statements.push_back(statement);
        statements.push_back("ANALYZE TABLE " + sql::writeName(sql::analyze(statement).table()));
    }
    // A program keeps the mode under which it was made.
    if (lenient && !catalog.programs.empty())
        statements.emplace_back("SET sql_mode = DEFAULT");
    for (const auto* program : inCreationOrder(catalog.programs))
        if (!program->definition.empty())
            statements.push_back(program->definition);
    return statements;
}

void dropDanglingKeys(Catalog& part, const Strings& statements, Strings& remarks)
{
    for (auto& table : part.tables) {
        auto& definition = table.definition;
        std::erase_if(table.foreignKeys, [&](const ForeignKey& key) {
            const auto start = definition.find(",\n  CONSTRAINT " + sql::quoteName(key.name));
            if (part.table(key.parent) || start == std::string::npos)
                return false;
            const auto end = std::min(definition.find('\n', start + 2), definition.size());
            definition.erase(start, end - start - (definition[end - 1] == ',' ? 1 : 0));
            if (findIf(statements, [&](const std::string& text) { return sql::analyze(text).uses(table.name); }))
                addOnce(remarks,
                        say("The foreign key {} is left out, since {} has no definition.", key.name, key.parent));
            return true;
        });
    }
}

} // namespace lockscope::building
