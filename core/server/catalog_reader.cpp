#include "core/server/catalog_reader.h"

#include "core/sql/ddl/table_text.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"
#include "core/sql/script.h"

#include <map>

namespace lockscope {
namespace {

class CatalogReader {
public:
    CatalogReader(Connection& connection, std::string schema, std::string onlyTable)
        : m_connection(connection), m_schema(std::move(schema)), m_onlyTable(std::move(onlyTable))
    {
    }

    Catalog run()
    {
        for (const auto& row : select("TABLE_TYPE", "TABLES", "TABLE_NAME")) {
            if (textAt(row, 1) == "VIEW")
                m_catalog.views.push_back(textAt(row, 0));
            else
                m_catalog.tables.push_back({.name = textAt(row, 0)});
        }
        for (auto& table : m_catalog.tables)
            table.definition = textAt(
                m_connection
                    .query(fmt::format("SHOW CREATE TABLE {}.{}", sql::quoteName(m_schema), sql::quoteName(table.name)))
                    .at(0),
                1);
        forEach("COLUMN_NAME, COLUMN_TYPE, IS_NULLABLE, COLUMN_DEFAULT, EXTRA, CHARACTER_SET_NAME, COLLATION_NAME",
                "COLUMNS", "ORDINAL_POSITION", readColumn);
        forEach("INDEX_NAME, NON_UNIQUE, COLUMN_NAME, SUB_PART, COLLATION, INDEX_TYPE", "STATISTICS", "SEQ_IN_INDEX",
                readIndexPart);
        if (anyDefinitionHas("PARTITION BY"))
            forEach("COALESCE(SUBPARTITION_NAME, PARTITION_NAME), PARTITION_EXPRESSION", "PARTITIONS",
                    "PARTITION_ORDINAL_POSITION, SUBPARTITION_ORDINAL_POSITION", readPartition);
        if (anyDefinitionHas("FOREIGN KEY"))
            forEach("CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME", "KEY_COLUMN_USAGE",
                    "ORDINAL_POSITION", readForeignKey);
        for (auto& table : m_catalog.tables)
            std::ranges::sort(table.indexes, {}, [&](const Index& index) {
                return index.name == "PRIMARY" ? 0 : table.definition.find("KEY " + sql::quoteName(index.name));
            });
        if (m_onlyTable.empty())
            readViewsAndRoutines();
        readTriggers();
        return std::move(m_catalog);
    }

private:
    bool anyDefinitionHas(std::string_view words) const
    {
        return std::ranges::any_of(m_catalog.tables,
                                   [&](const Table& table) { return contains(table.definition, words); });
    }

    std::vector<Row> select(std::string_view columns, std::string_view view, std::string_view order)
    {
        return m_connection.query(
            fmt::format("SELECT TABLE_NAME, {} FROM information_schema.{} WHERE TABLE_SCHEMA = {}{} ORDER BY {}",
                        columns, view, sql::quoteString(m_schema),
                        m_onlyTable.empty() ? "" : " AND TABLE_NAME = " + sql::quoteString(m_onlyTable), order));
    }

    Table* tableNamed(const std::string& name)
    {
        return findIf(m_catalog.tables, [&](const Table& each) { return each.name == name; });
    }

    void forEach(std::string_view columns, std::string_view view, std::string_view order,
                 void (*read)(Table&, const Row&))
    {
        for (const auto& row : select(columns, view, order))
            if (auto* table = tableNamed(textAt(row, 0)))
                read(*table, row);
    }

    static void readColumn(Table& table, const Row& row)
    {
        const auto& extra = textAt(row, 5);
        Column column{.name = textAt(row, 1),
                      .declaration = textAt(row, 2),
                      .nullable = textAt(row, 3) == "YES",
                      .hasDefault = row[4].has_value(),
                      .autoIncrement = contains(extra, "auto_increment"),
                      .generated = contains(extra, " GENERATED"),
                      .isVirtual = contains(extra, "VIRTUAL"),
                      .charset = textAt(row, 6),
                      .collation = textAt(row, 7)};
        sql::readType(column);
        table.columns.push_back(std::move(column));
    }

    static void readIndexPart(Table& table, const Row& row)
    {
        if (textAt(row, 6) == "FULLTEXT" || textAt(row, 6) == "SPATIAL")
            return;
        auto* index = findIf(table.indexes, [&](const Index& each) { return each.name == textAt(row, 1); });
        if (!index)
            index = &table.indexes.emplace_back(Index{textAt(row, 1), textAt(row, 2) == "0"});
        index->parts.push_back({textAt(row, 3), numberAt<int>(row, 4), textAt(row, 5) == "D"});
        index->hashed = textAt(row, 6) == "HASH" && contains(table.definition, "ENGINE=InnoDB");
    }

    static void readPartition(Table& table, const Row& row)
    {
        if (!row[1])
            return;
        table.partitions.push_back(*row[1]);
        for (const auto& name : sql::namesIn(textAt(row, 2)))
            if (const auto* column = table.column(name))
                addOnce(table.partitionColumns, column->name);
    }

    static void readForeignKey(Table& table, const Row& row)
    {
        if (!row[3])
            return;
        auto* key = findIf(table.foreignKeys, [&](const ForeignKey& each) { return each.name == textAt(row, 1); });
        if (!key) {
            const auto start = std::min(table.definition.find("CONSTRAINT " + sql::quoteName(textAt(row, 1))),
                                        table.definition.size());
            const auto clause = table.definition.substr(start, table.definition.find('\n', start) - start);
            key = &table.foreignKeys.emplace_back(
                ForeignKey{.name = textAt(row, 1),
                           .parent = *row[3],
                           .cascades = contains(clause, "CASCADE") || contains(clause, "SET NULL")});
        }
        key->columns.push_back(textAt(row, 2));
        key->parentColumns.push_back(textAt(row, 4));
    }

    StoredProgram program(ProgramKind kind, const std::string& name)
    {
        return {.kind = kind, .name = name, .definition = readProgramDefinition(m_connection, m_schema, kind, name)};
    }

    void readTriggers()
    {
        for (const auto& row : m_connection.query(fmt::format(
                 "SELECT EVENT_OBJECT_TABLE, TRIGGER_NAME, CONCAT(ACTION_TIMING, ' ', EVENT_MANIPULATION) FROM "
                 "information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = {}{} ORDER BY 1, 3, ACTION_ORDER",
                 sql::quoteString(m_schema),
                 m_onlyTable.empty() ? "" : " AND EVENT_OBJECT_TABLE = " + sql::quoteString(m_onlyTable)))) {
            if (auto* table = tableNamed(textAt(row, 0))) {
                table->hasTriggers = true;
                m_catalog.programs.push_back({ProgramKind::Trigger, textAt(row, 1), table->name, textAt(row, 2),
                                              program(ProgramKind::Trigger, textAt(row, 1)).definition});
            }
        }
    }

    void readViewsAndRoutines()
    {
        for (const auto& row : m_connection.query(
                 "SELECT ROUTINE_NAME, ROUTINE_TYPE FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA = " +
                 sql::quoteString(m_schema))) {
            m_catalog.routines.push_back(textAt(row, 0));
            m_catalog.programs.push_back(
                program(textAt(row, 1) == "FUNCTION" ? ProgramKind::Function : ProgramKind::Procedure, textAt(row, 0)));
        }
        for (const auto& view : m_catalog.views)
            m_catalog.programs.push_back(program(ProgramKind::View, view));
    }

    Connection& m_connection;
    std::string m_schema;
    std::string m_onlyTable;
    Catalog m_catalog;
};

} // namespace

std::string readProgramDefinition(Connection& connection, const std::string& schema, ProgramKind kind,
                                  const std::string& name)
{
    const auto* keyword = kind == ProgramKind::Trigger    ? "TRIGGER"
                          : kind == ProgramKind::View     ? "VIEW"
                          : kind == ProgramKind::Function ? "FUNCTION"
                                                          : "PROCEDURE";
    // A view's stored text names its schema, which a copy of it must not.
    const auto prefix = sql::quoteName(schema) + ".";
    const auto shown = connection.attempt(fmt::format("SHOW CREATE {} {}{}", keyword, prefix, sql::quoteName(name)));
    if (!shown.set || shown.set->rows.empty())
        return {};
    return sql::withoutDefiner(
        replaceAll(textAt(shown.set->rows.front(), kind == ProgramKind::View ? 1 : 2), prefix, ""));
}

Catalog readCatalog(Connection& connection, const std::string& schema, const std::string& onlyTable)
{
    return CatalogReader(connection, schema, onlyTable).run();
}

} // namespace lockscope
