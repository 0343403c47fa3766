#include "core/copy/schema/whole_data.h"

#include "core/copy/schema/row_collector.h"
#include "core/input/report/text_file.h"
#include "core/sql/literal.h"
#include "core/sql/quoting.h"

namespace lockscope {

bool loadAllRows(Workbench& bench, const Dump& dump, const Catalog& catalog, const Strings& tables,
                 std::chrono::seconds limit)
{
    const auto end = std::chrono::steady_clock::now() + limit;
    const auto connection = bench.connect();
    connection->query("SET foreign_key_checks = 0, sql_mode = 'NO_AUTO_VALUE_ON_ZERO'");
    auto triggers = catalog.programs;
    std::erase_if(triggers, [&](const StoredProgram& each) {
        return each.kind != ProgramKind::Trigger || !has(tables, each.table);
    });
    for (const auto& trigger : triggers)
        connection->query("DROP TRIGGER " + sql::quoteName(trigger.name));
    for (const auto& table : tables)
        connection->query("TRUNCATE " + sql::quoteName(table));
    bool whole = tables.empty() || !dump.files().empty();
    RowCollector collector({}, [&](const std::string& table, const std::string& insert) {
        if (has(tables, table) && whole) {
            bench.requireContained(insert, 1);
            whole =
                connection->attempt(sql::withBytesInHex(insert)).error == 0 && std::chrono::steady_clock::now() < end;
        }
    });
    for (const auto& input : tables.empty() ? InputFiles() : dump.files()) {
        TextFile file(input);
        for (auto piece = file.read(); !piece.empty() && whole; piece = file.read())
            collector.feed(piece);
        collector.feed("\n;\n");
    }
    collector.finish();
    for (const auto& trigger : triggers)
        connection->attempt(trigger.definition);
    for (const auto& table : tables)
        connection->query("ANALYZE TABLE " + sql::quoteName(table));
    return whole;
}

Strings rowsAsInserts(Connection& connection, const Table& table, const Strings& endings)
{
    Strings names;
    Strings values;
    for (const auto& column : table.columns) {
        const auto name = sql::quoteName(column.name);
        if (column.generated)
            continue;
        names.push_back(sql::writeName(column.name));
        const bool inHex = column.type == ColumnType::Binary || column.type == ColumnType::Bit ||
                           (column.type == ColumnType::Other && !column.declaration.starts_with("json") &&
                            column.declaration != "uuid" && !column.declaration.starts_with("inet"));
        values.push_back(inHex                ? fmt::format("IFNULL(CONCAT('x''', HEX(BINARY {}), ''''), 'NULL')", name)
                         : column.isNumeric() ? fmt::format("IFNULL(CAST({} AS CHAR), 'NULL')", name)
                                              : fmt::format("QUOTE(CONVERT({} USING utf8mb4))", name));
    }
    std::set<std::string> seen;
    Strings rows;
    for (const auto& ending : endings) {
        const auto result = connection.attempt(
            fmt::format("SELECT {} FROM {} {}", join(values, ", "), sql::quoteName(table.name), ending));
        // Without a key, equal rows of one query are different rows.
        for (const auto& row : result.set ? result.set->rows : std::vector<Row>())
            if (auto text = fmt::format(
                    "({})", join(mapped(row, [](const Value& each) { return each.value_or("NULL"); }), ","));
                seen.insert(text).second || !table.clustered())
                rows.push_back(std::move(text));
    }
    return rows.empty() ? rows
                        : Strings{fmt::format("INSERT INTO {} ({}) VALUES {}", sql::writeName(table.name),
                                              join(names, ", "), join(rows, ",\n  "))};
}

std::vector<TableAccess> planOf(Connection& connection, const std::string& statement)
{
    auto result = connection.attempt("EXPLAIN FORMAT=TRADITIONAL " + statement);
    std::vector<TableAccess> plan;
    for (const auto& row : result.set ? result.set->rows : std::vector<Row>()) {
        const auto field = [&](std::string_view name) {
            const auto* column =
                findIf(result.set->columns, [&](const std::string& each) { return sameName(each, name); });
            return column ? textAt(row, static_cast<std::size_t>(column - result.set->columns.data())) : "";
        };
        const auto rows = toNumber<double>(field("rows")).value_or(0);
        if (!field("table").empty() && field("select_type") != "INSERT" && field("select_type") != "REPLACE")
            plan.push_back({field("table"), field("key"), field("type") == "ALL" || field("type") == "index", rows,
                            rows * toNumber<double>(field("filtered")).value_or(100) / 100,
                            contains(field("extra"), "filesort")});
    }
    return plan;
}

} // namespace lockscope
