#include "core/search/scan/real_plans.h"

#include "core/copy/schema/reached_part.h"
#include "core/copy/schema/whole_data.h"
#include "core/sql/fingerprint.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope::scan {
namespace {

/// The index in each table. A scan of the primary key is one of the table.
Strings indexesOf(const std::vector<TableAccess>& plan)
{
    return mapped(plan,
                  [](const TableAccess& each) { return each.readsAll && each.index == "PRIMARY" ? "" : each.index; });
}

/// Unchanged where no hint can say it.
std::string withIndex(const sql::Statement& statement, const std::string& index)
{
    const auto& source = statement.tables.front();
    // A DELETE takes a hint only in its form for several tables, which has no LIMIT.
    const bool deletes = statement.verb == sql::Verb::Delete && statement.tree->deletedFrom.empty();
    if (!statement.simple() || statement.hinted || contains(index, ",") ||
        (deletes && !(statement.limit.empty() && statement.orderBy.empty())))
        return statement.text;
    auto text = statement.with(
        {source.end, source.end},
        index.empty() ? " USE INDEX ()"
                      : fmt::format(" FORCE INDEX ({})", index == "PRIMARY" ? index : sql::writeName(index)));
    return deletes ? text.insert(statement.verbSpan.end, " " + sql::writeName(source.label())) : text;
}

Strings sampleOf(Connection& connection, const Table& table, const std::vector<sql::Statement>& statements)
{
    constexpr int sampledRows = 600;
    constexpr std::size_t mostSearches = 150;
    const auto all =
        toNumber<double>(connection.value("SELECT COUNT(*) FROM " + sql::quoteName(table.name))).value_or(1);
    Strings endings{fmt::format("WHERE RAND(1) < {:.9f} LIMIT {}", sampledRows / std::max(all, 1.0), 2 * sampledRows)};
    for (const auto& statement : statements)
        if (statement.simple() && sameName(statement.table(), table.name) && !statement.where.empty() &&
            endings.size() < mostSearches)
            addOnce(endings, fmt::format("{} WHERE {} LIMIT 3", sql::quoteName(statement.tables.front().label()),
                                         statement.at(statement.where)));
    return rowsAsInserts(connection, table, endings);
}

} // namespace

Coverage adoptRealPlans(Workbench& bench, const Dump& dump, Catalog& catalog, Workload& workload, load::Jobs& jobs)
{
    constexpr std::chrono::seconds longestLoad(40);
    Strings large;
    std::vector<sql::Statement> searches;
    std::map<std::string, std::size_t> examples;
    const bool anyCut = has(mapped(catalog.tables, &Table::rowsCut), true);
    for (const auto& shape : workload.templates) {
        for (std::size_t run = 0; anyCut && shape.locksRows && run < std::min<std::size_t>(shape.samples.size(), 16);
             ++run) {
            for (const auto& logged : shape.samples[run].transaction.statements) {
                auto statement = sql::analyze(sql::withoutSchemaNames(logged.sql, catalog));
                const auto isCut = [&](const sql::RowSource& each) {
                    return catalog.table(each.name) && catalog.table(each.name)->rowsCut;
                };
                if (!statement.locksRows() || !statement.insertRows.empty() || !findIf(statement.tables, isCut))
                    continue;
                for (const auto& source : statement.tables)
                    if (isCut(source))
                        addOnce(large, catalog.table(source.name)->name);
                bench.requireContained(statement.text, 1);
                examples.try_emplace(sql::fingerprint(statement.text), searches.size());
                searches.push_back(std::move(statement));
            }
        }
    }
    Coverage coverage;
    if (large.empty())
        return coverage;
    if (!loadAllRows(bench, dump, catalog, large, longestLoad)) {
        coverage.add(Gap::Kind::Input, say("Not all rows of {} could be loaded within {} s, so their statements may "
                                           "have other query plans than in production.",
                                           listInWords(large), longestLoad.count()));
        return coverage;
    }
    const auto connection = bench.connect();
    std::map<std::string, Strings> real;
    for (const auto& [shape, example] : examples)
        real[shape] = indexesOf(planOf(*connection, searches[example].text));
    for (auto& table : catalog.tables)
        if (has(large, table.name))
            table.rows = sampleOf(*connection, table, searches);
    connection->query("SET foreign_key_checks = 0, sql_mode = 'NO_AUTO_VALUE_ON_ZERO'");
    for (const auto& program : catalog.programs)
        if (program.kind == ProgramKind::Trigger)
            connection->attempt("DROP TRIGGER " + sql::quoteName(program.name));
    for (const auto& name : large) {
        connection->query("TRUNCATE " + sql::quoteName(name));
        for (const auto& insert : catalog.table(name)->rows)
            connection->attempt(insert);
    }

    std::map<std::string, std::string> hinted;
    for (const auto& [shape, example] : examples) {
        const auto& statement = searches[example];
        const auto& wanted = real[shape];
        if (wanted.empty() || indexesOf(planOf(*connection, statement.text)) == wanted)
            continue;
        if (wanted.size() == 1 && indexesOf(planOf(*connection, withIndex(statement, wanted.front()))) == wanted)
            hinted[shape] = wanted.front();
        else
            coverage.gaps.push_back(
                {{shape},
                 say("On the small copy it has another query plan than on the whole dump, and so takes other locks.")});
    }
    const auto hint = [&](std::string& text) {
        const auto statement = sql::analyze(sql::withoutSchemaNames(text, catalog));
        if (const auto index = hinted.find(sql::fingerprint(statement.text)); index != hinted.end())
            text = withIndex(statement, index->second);
    };
    if (hinted.empty())
        return coverage;
    coverage.add(Assumption::Kind::Reading,
                 say("Statements that got an index hint, so that they have the query plans of the whole dump: {}.",
                     hinted.size()));
    for (auto& shape : workload.templates)
        for (auto& run : shape.samples)
            for (auto& statement : run.transaction.statements)
                hint(statement.sql);
    for (auto& job : jobs)
        std::ranges::for_each(job.statements, hint);
    return coverage;
}

} // namespace lockscope::scan
