#include "core/base/model/key.h"
#include "core/copy/schema/pasted_text.h"
#include "core/sql/ddl/table_text.h"
#include "core/sql/quoting.h"

#include <map>

namespace lockscope {
namespace {

/// A row of a client's output, by heading.
using Cells = std::map<std::string, std::string>;

struct DescribedTable {
    std::string name;
    std::vector<Cells> columns;
    std::vector<Cells> indexParts;
};

Strings cellsIn(std::string_view line)
{
    const bool bordered = trim(line).starts_with('|');
    line = bordered ? trim(line).substr(1) : line;
    return mapped(split(line, bordered ? '|' : '\t'), [](std::string_view cell) { return std::string(trim(cell)); });
}

std::string columnClause(Cells column)
{
    auto clause = fmt::format("{} {}{}", sql::quoteName(column["field"]), column["type"],
                              sameName(column["null"], "NO") ? " NOT NULL" : " NULL");
    const auto& value = column["default"];
    if (lower(value).starts_with("current_timestamp"))
        clause += " DEFAULT " + value;
    else if (value != "NULL" && !value.empty() && !contains(column["extra"], "GENERATED"))
        clause +=
            " DEFAULT " + (looksNumeric(value) && !contains(column["type"], "enum") ? value : sql::quoteString(value));
    else if (value.empty() && contains(column["type"], "char"))
        clause += " DEFAULT ''";
    return clause + (contains(column["extra"], "auto_increment") ? " AUTO_INCREMENT" : "");
}

/// Without SHOW INDEX, the Key column gives each index's first column, and no name.
std::vector<Cells> indexPartsByMarks(const std::vector<Cells>& columns)
{
    std::vector<Cells> parts;
    for (auto column : columns)
        if (const auto& mark = column["key"]; !mark.empty())
            parts.push_back({{"key_name", mark == "PRI" ? "PRIMARY" : column["field"]},
                             {"column_name", column["field"]},
                             {"non_unique", mark == "MUL" ? "1" : "0"}});
    return parts;
}

std::string createStatement(const DescribedTable& table)
{
    auto clauses = mapped(table.columns, columnClause);
    std::string last;
    for (auto part : table.indexParts.empty() ? indexPartsByMarks(table.columns) : table.indexParts) {
        if (part["index_type"] == "FULLTEXT" || part["index_type"] == "SPATIAL" || part["column_name"] == "NULL")
            continue;
        const auto column = sql::quoteName(part["column_name"]) +
                            (looksNumeric(part["sub_part"]) ? fmt::format("({})", part["sub_part"]) : "") +
                            (part["collation"] == "D" ? " DESC" : "");
        if (std::exchange(last, part["key_name"]) == part["key_name"])
            clauses.back().insert(clauses.back().size() - 1, ", " + column);
        else if (last == "PRIMARY")
            clauses.push_back(fmt::format("PRIMARY KEY ({})", column));
        else
            clauses.push_back(
                fmt::format("{}KEY {} ({})", part["non_unique"] == "0" ? "UNIQUE " : "", sql::quoteName(last), column));
    }
    return fmt::format("CREATE TABLE {} ({})", sql::quoteName(table.name), join(clauses, ", "));
}

} // namespace

Strings describedTables(std::string_view text, const std::string& unnamed, Strings& caveats)
{
    std::vector<DescribedTable> tables;
    std::vector<Cells> indexParts;
    Strings headings;
    std::string asked;
    for (const auto line : split(text, '\n')) {
        const auto cells = cellsIn(line);
        const auto names = mapped(cells, lower);
        if (has(names, "field") && has(names, "type") && has(names, "key")) {
            headings = names;
            tables.push_back({std::exchange(asked, {})});
        } else if (has(names, "key_name") && has(names, "column_name")) {
            headings = names;
        } else if (cells.size() >= 4 && !headings.empty()) {
            Cells row;
            for (std::size_t i = 0; i < std::min(cells.size(), headings.size()); ++i)
                row[headings[i]] = cells[i];
            if (!row[headings.front()].starts_with("--"))
                (has(headings, "key_name") ? indexParts : tables.back().columns).push_back(std::move(row));
        } else if (!trim(line).starts_with("+-") && !trim(line).empty()) {
            headings.clear();
            asked = sql::tableAskedFor(line).empty() ? asked : sql::tableAskedFor(line);
        }
    }
    Strings statements;
    for (auto& table : tables) {
        for (auto part : indexParts) {
            if (table.name.empty() &&
                findIf(table.columns, [&](Cells column) { return column["field"] == part["column_name"]; }))
                table.name = part["table"];
            if (sameName(part["table"], table.name))
                table.indexParts.push_back(std::move(part));
        }
        table.name = table.name.empty() ? unnamed : table.name;
        caveats.push_back(
            table.indexParts.empty()
                ? say("{} is read from DESCRIBE, which shows no index's name or later columns, and no "
                      "foreign key. Add SHOW INDEX, or give SHOW CREATE TABLE.",
                      table.name)
                : say("{} is read from DESCRIBE and SHOW INDEX, which show no foreign key or collation.", table.name));
        statements.push_back(createStatement(table));
    }
    return statements;
}

} // namespace lockscope
