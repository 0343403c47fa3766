#include "core/fix/verify/matching_rows.h"

#include "core/fix/advice/lock_facts.h"

namespace lockscope {
namespace {

/// A value of the column that no row has: above all of them, or below.
std::string freshValue(const Table& table, const Column& column, bool above, int serial)
{
    const auto name = sql::quoteName(column.name);
    const auto extreme =
        fmt::format("(SELECT {}({}) FROM {})", above ? "MAX" : "MIN", name, sql::quoteName(table.name));
    if (column.isNumeric())
        return fmt::format("COALESCE({}, 50) {}", extreme, above ? "+ 7" : "* 1.0 - 1");
    if (column.isTemporal())
        return fmt::format("COALESCE({}, NOW()) {} INTERVAL 1 DAY", extreme, above ? "+" : "-");
    if (column.type == ColumnType::Enum && !column.members.empty())
        return sql::quoteString(above ? column.members.back() : column.members.front());
    return fmt::format("'{}{}'", above ? 'z' : '0', serial);
}

/// One row like one that matches, or else like any. `varied` are columns in which it has to differ.
std::string twinRow(const sql::Statement& search, const Table& table, const Strings& varied, bool above, int serial)
{
    const auto& reference =
        *findIf(search.tables, [&](const sql::RowSource& each) { return sameName(each.name, table.name); });
    const auto label = reference.alias.empty() ? reference.name : reference.alias;
    Strings terms{"TRUE"};
    std::map<std::string, std::string> required;
    for (const auto& condition : search.conditions) {
        const auto* column = table.column(condition.column);
        const bool own = condition.qualifier.empty() ? search.simple() : sameName(condition.qualifier, label);
        const auto values = sql::bracketedList(condition.value);
        if (!own || !sql::variablesIn(condition.text).empty() ||
            (!search.simple() && !std::ranges::all_of(values, sql::isConstant)))
            continue;
        terms.push_back(condition.text);
        if (column && (condition.op == "=" || condition.op == "IN") && !values.empty() &&
            sql::isConstant(values.front()))
            required[column->name] = values.front();
    }
    Strings names;
    Strings values;
    for (const auto& column : table.columns) {
        const bool unique = table.isInUniqueKey(column.name);
        if (column.generated)
            continue;
        names.push_back(sql::quoteName(column.name));
        values.push_back(required.contains(column.name) ? required[column.name]
                         : unique || containsName(varied, column.name)
                             ? freshValue(table, column, above, serial)
                             : fmt::format("{}.{}", sql::quoteName(label), names.back()));
    }
    // The outer join gives a row even if the table has none, and IGNORE turns its NULLs into defaults.
    return fmt::format("INSERT IGNORE INTO {0} ({1}) SELECT {2} FROM (SELECT 1) lockscope_one LEFT JOIN {0} {3} ON "
                       "TRUE ORDER BY ({4}) DESC LIMIT 1",
                       sql::quoteName(table.name), join(names, ", "), join(values, ", "), sql::quoteName(label),
                       join(terms, " AND "));
}

} // namespace

Strings matchingRows(const Scenario& original, const Scenario& changed, const Catalog& catalog)
{
    Strings inserts;
    for (const auto& step : original.steps) {
        const auto* now = findIf(changed.steps, [&](const Step& each) { return each.line == step.line; });
        const auto search = sql::analyze(step.sql);
        const auto* table = catalog.table(search.table());
        if (!table || search.inserts() || (now && now->sql == step.sql))
            continue;
        if (search.writes() && advice::namesOneRow(search, *table))
            continue;
        const auto named = mapped(search.conditions, &sql::Condition::column);
        Strings added;
        for (const auto& condition : now ? sql::analyze(now->sql).conditions : std::vector<sql::Condition>())
            if (!containsName(named, condition.column))
                added.push_back(condition.column);
        for (const bool above : {true, false})
            inserts.push_back(
                twinRow(search, *table, above ? added : Strings(), above, static_cast<int>(inserts.size())));
    }
    if (!inserts.empty())
        inserts.insert(inserts.begin(), "SET foreign_key_checks = 0, sql_mode = ''");
    return inserts;
}

} // namespace lockscope
