#include "core/search/scan/row_supplier.h"

#include "core/copy/builder/named_rows.h"

namespace lockscope::scan {
namespace {

using building::equalities;

/// Numbers are large enough to be counted down, as stock and balances are.
std::string madeUpValue(const Column& column, int number)
{
    using enum ColumnType;
    switch (column.type) {
    case Integer:
        return std::to_string(number > 0 ? number + (column.length > 2 ? 900'000 : 0) : column.length > 1 ? 10'000 : 1);
    case Decimal: return number > 0 ? std::to_string(number) : column.length - column.scale > 4 ? "10000" : "0.5";
    case Float:
    case Double: return std::to_string(10'000 + number);
    case Bit: return "0";
    case Year: return "2024";
    case Time: return fmt::format("SEC_TO_TIME({})", number);
    case Date:
    case DateTime:
    case Timestamp: return number > 0 ? fmt::format("'2024-01-01' + INTERVAL {} DAY", number) : "'2024-01-01'";
    case Enum:
    case Set: return sql::quoteString(column.members.at(0));
    case Other: return column.declaration == "json" ? "'{}'" : fmt::format("'{:032}'", number);
    default: return fmt::format("'{}'", number);
    }
}

} // namespace

RowSupplier::RowSupplier(Workbench& bench, const Application& application)
    : m_application(application), m_connection(bench.connect())
{
    m_connection->query("SET foreign_key_checks = 0");
}

Strings RowSupplier::changes() const
{
    auto statements = m_changes;
    if (!statements.empty())
        statements.insert(statements.begin(), "SET foreign_key_checks = 0");
    return statements;
}

std::optional<Row> RowSupplier::rowOf(const Table& table, const Column& unique, const std::string& key)
{
    const auto columns = mapped(table.columns, [](const Column& column) { return sql::quoteName(column.name); });
    const auto result =
        m_connection->attempt(fmt::format("SELECT {} FROM {} WHERE {} = {}", join(columns, ", "),
                                          sql::quoteName(table.name), sql::quoteName(unique.name), key));
    return result.set && !result.set->rows.empty() ? std::optional(result.set->rows.front()) : std::nullopt;
}

bool RowSupplier::exists(const Table& table, const Cells& cells)
{
    const auto result = m_connection->attempt(
        fmt::format("SELECT 1 FROM {} WHERE {} LIMIT 1", sql::quoteName(table.name), equalities(cells, " AND ")));
    return result.error == 0 && result.affected > 0;
}

bool RowSupplier::change(const std::string& statement)
{
    const bool worked = m_connection->attempt(statement).error == 0;
    if (worked)
        m_changes.push_back(statement);
    return worked;
}

void RowSupplier::supplyParents(const Table& table, Cells& cells, int depth)
{
    constexpr int deepest = 4;
    for (const auto& reference : table.foreignKeys) {
        const auto* parent = m_application.catalog->table(reference.parent);
        Cells key;
        for (std::size_t i = 0; parent && i < reference.columns.size(); ++i) {
            const auto* column = table.column(reference.columns[i]);
            if (!cells.contains(column->name) && !column->nullable) {
                const auto any = table.isInUniqueKey(column->name)
                                     ? ""
                                     : m_connection->value(fmt::format("SELECT QUOTE(MIN({})) FROM {}",
                                                                       sql::quoteName(reference.parentColumns[i]),
                                                                       sql::quoteName(parent->name)));
                cells[column->name] = any.starts_with('\'') && isUtf8(any) ? any : madeUpValue(*column, ++m_madeUp);
            }
            if (cells.contains(column->name))
                key[reference.parentColumns[i]] = cells[column->name];
        }
        if (key.size() == reference.columns.size() && depth < deepest && parent != &table && !exists(*parent, key))
            insert(*parent, key, depth + 1);
    }
}

void RowSupplier::insert(const Table& table, Cells cells, int depth)
{
    supplyParents(table, cells, depth);
    const auto example = m_application.exampleRows.find(&table);
    for (const auto& column : table.columns) {
        if (column.generated)
            cells.erase(column.name);
        if (cells.contains(column.name) || column.generated || column.autoIncrement)
            continue;
        const bool unique = table.isInUniqueKey(column.name);
        if (!unique && example != m_application.exampleRows.end() && example->second.contains(column.name) &&
            !column.isNumeric())
            cells[column.name] = example->second.at(column.name);
        else if (!column.nullable &&
                 (unique || !column.hasDefault || (column.isUnsigned && !table.isIndexed(column.name))))
            cells[column.name] = madeUpValue(column, unique ? ++m_madeUp : 0);
    }
    const auto statement = [&] {
        return fmt::format("INSERT INTO {} ({}) VALUES ({})", sql::writeName(table.name),
                           join(mapped(cells, [](const auto& cell) { return sql::writeName(cell.first); }), ", "),
                           join(mapped(cells, &Cells::value_type::second), ", "));
    };
    // A CHECK may want the application's own numbers.
    if (change(statement()) || example == m_application.exampleRows.end())
        return;
    for (const auto& [column, value] : example->second)
        if (!table.isIndexed(column))
            cells[column] = value;
    change(statement());
}

void RowSupplier::update(const Table& table, const Cells& key, const Cells& cells)
{
    if (change(fmt::format("UPDATE {} SET {} WHERE {}", sql::writeName(table.name), equalities(cells, ", "),
                           equalities(key, " AND "))) &&
        findIf(cells, [&](const auto& cell) { return table.isIndexed(cell.first); }))
        m_withDeadRecords.insert(table.name);
}

void RowSupplier::supply(std::vector<Need> needs)
{
    std::ranges::stable_sort(needs, {}, &Need::kind);
    // Where two ask different things of one row, the first has its way.
    std::map<std::pair<const Table*, std::string>, Cells> wanted;
    const auto nameOf = [](const Need& need) {
        return std::pair(need.table, replaceAll(equalities(need.key, ","), "'", ""));
    };
    for (const auto& need : needs)
        for (const auto* cells : {&need.key, &need.state, &need.links})
            wanted[nameOf(need)].insert(cells->begin(), cells->end());
    for (const auto& need : needs) {
        const auto& table = *need.table;
        auto cells = wanted.extract(nameOf(need));
        if (!cells)
            continue;
        if (need.kind == Need::Kind::Absent) {
            if (exists(table, need.key) && change(fmt::format("DELETE FROM {} WHERE {}", sql::writeName(table.name),
                                                              equalities(need.key, " AND "))))
                m_withDeadRecords.insert(table.name);
        } else if (exists(table, cells.mapped())) {
            continue;
        } else if (exists(table, need.key)) {
            std::erase_if(cells.mapped(), [&](const auto& cell) { return need.key.contains(cell.first); });
            update(table, need.key, cells.mapped());
        } else {
            insert(table, cells.mapped(), 0);
        }
    }
    // Deleted records take locks until they are purged, which would make the outcome a matter of timing.
    for (const auto& table : std::exchange(m_withDeadRecords, {}))
        change(fmt::format("ALTER TABLE {} FORCE", sql::writeName(table)));
}

} // namespace lockscope::scan
