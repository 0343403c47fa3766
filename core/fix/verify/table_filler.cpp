#include "core/fix/verify/table_filler.h"

#include "core/copy/builder/named_rows.h"
#include "core/copy/builder/values.h"
#include "core/copy/schema/whole_data.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

using building::Values;

/// For each column, an expression in the row's number `n`. Columns of no unique key repeat a thousand values.
Values madeUpValues(const Table& table, bool high, const std::string& firstKey)
{
    Values values;
    for (const auto& column : table.columns) {
        const bool unique = table.isInUniqueKey(column.name);
        const std::string number = unique ? "n" : "n % 1000";
        if (!column.generated)
            values[column.name] =
                !column.members.empty() ? std::to_string(high ? column.members.size() : 1)
                : column.isNumeric()    ? fmt::format("{} + {}",
                                                   unique ? firstKey
                                                      : high ? "1000000"
                                                             : "0",
                                                      number)
                : column.isTemporal()   ? fmt::format("TIMESTAMP('{}-01-02') + INTERVAL n SECOND", high ? 2037 : 1971)
                : column.type == ColumnType::Other ? building::neutralValue(column)
                                                   : fmt::format("CONCAT('{}', {})", high ? 'z' : '0', number);
    }
    return values;
}

void insertNumbered(Connection& connection, const Table& table, const Values& values, std::uint64_t rows)
{
    Strings terms;
    Strings digits;
    for (std::uint64_t weight = 1; weight <= rows; weight *= 10) {
        Strings digit;
        for (std::uint64_t value = 0; value < 10 * weight && value <= rows; value += weight)
            digit.push_back(fmt::format("SELECT {} d", value));
        terms.push_back(fmt::format("d{}.d", weight));
        digits.push_back(fmt::format("({}) d{}", join(digit, " UNION ALL "), weight));
    }
    connection.query("SET foreign_key_checks = 0, sql_mode = ''");
    // A trigger may refuse made-up rows. The table then stays small, and its size is reported as it is.
    connection.attempt(fmt::format(
        "INSERT IGNORE INTO {} ({}) SELECT {} FROM (SELECT {} n FROM {}) numbers WHERE n BETWEEN 1 AND {} ORDER BY n",
        sql::quoteName(table.name),
        join(mapped(values, [](const auto& each) { return sql::quoteName(each.first); }), ", "),
        join(mapped(values, [](const auto& each) { return each.second; }), ", "), join(terms, " + "),
        join(digits, ", "), rows));
    connection.query("ANALYZE TABLE " + sql::quoteName(table.name));
}

bool meetCondition(Connection& connection, const Values& values, const sql::Statement& statement)
{
    const auto columns =
        mapped(values, [](const auto& each) { return fmt::format("{} {}", each.second, sql::quoteName(each.first)); });
    return connection
               .attempt(fmt::format("SELECT 1 FROM (SELECT {} FROM (SELECT 777 n) numbers) {} WHERE {}",
                                    join(columns, ", "), sql::quoteName(statement.tables.front().label()),
                                    statement.at(statement.where)))
               .affected > 0;
}

} // namespace

void padTable(Workbench& bench, const Table& table, std::uint64_t rows)
{
    const auto connection = bench.connect();
    const auto* key = table.clustered() ? table.column(table.clustered()->parts.front().column) : nullptr;
    const auto last = key && key->type == ColumnType::Integer
                          ? connection->value(fmt::format("SELECT MAX({}) FROM {}", sql::quoteName(key->name),
                                                          sql::quoteName(table.name)))
                          : "";
    // The scenario's own new rows get the keys just after its last.
    insertNumbered(*connection, table, madeUpValues(table, true, (last.empty() ? "0" : last) + " + 1000"), rows);
}

void fillTable(Workbench& bench, const Table& table, std::uint64_t rows, const sql::Statement& statement,
               std::uint64_t matching)
{
    const auto connection = bench.connect();
    std::vector candidates{madeUpValues(table, false, "0"), madeUpValues(table, true, "0")};
    for (auto named : building::rowsNamedBy(statement, table)) {
        std::erase_if(named, [&](const auto& each) {
            return table.clustered() && has(table.clustered()->columns(), each.first);
        });
        for (const bool high : {false, true})
            candidates.emplace_back(named).merge(madeUpValues(table, high, "0"));
    }
    const auto meets = [&](const Values& values) { return meetCondition(*connection, values, statement); };
    const auto* hit = findIf(candidates, meets);
    const auto* miss = findIf(candidates, std::not_fn(meets));
    auto values = candidates.front();
    for (auto& [column, value] : values)
        if (hit && miss)
            value = fmt::format("IF(n % {} = 0, {}, {})",
                                std::max<std::uint64_t>(rows / std::max<std::uint64_t>(matching, 1), 1),
                                hit->at(column), miss->at(column));
    insertNumbered(*connection, table, values, rows);
}

Strings fillFromDump(Workbench& bench, const Dump& dump, const Strings& tables,
                     const std::vector<SetupStatement>& setup)
{
    constexpr std::chrono::seconds longestLoad(60);
    auto large = tables;
    std::erase_if(large, [&](const std::string& name) {
        return !dump.written().table(name) || !dump.written().table(name)->rowsCut;
    });
    if (large.empty())
        return large;
    const bool whole = loadAllRows(bench, dump, *bench.catalog(), large, longestLoad);
    const auto connection = bench.connect();
    connection->query("SET foreign_key_checks = 0");
    for (const auto& each : setup)
        if (const auto insert = sql::analyze(each.sql);
            insert.verb == sql::Verb::Insert && containsName(large, insert.table()))
            connection->attempt(insert.ignore ? insert.text : insert.with(insert.verbSpan, "INSERT IGNORE"));
    return whole ? large : Strings();
}

} // namespace lockscope
