#include "core/search/scan/migrated_schema.h"

#include "core/copy/schema/whole_data.h"
#include "core/input/trace/query_log.h"
#include "core/server/catalog_reader.h"
#include "core/sql/control.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

#include <set>

namespace lockscope::scan {
namespace {

struct Work {
    std::uint64_t writes = 0;
    std::uint64_t lastWrite = 0;     ///< By number of transaction.
    std::uint64_t lastOfSeveral = 0; ///< The last that locked more than once, as undoing a migration does not.
    bool droppedSince = false;
};

bool isWrite(const trace::Statement& statement)
{
    return sql::opensWith(statement.sql, {"INSERT", "REPLACE", "UPDATE", "DELETE", "CALL"});
}

std::pair<std::string, Work> busiestDatabase(const std::string& log, const std::stop_token& stop)
{
    std::map<std::string, Work> databases;
    std::uint64_t number = 0;
    const auto count = [&](trace::Transaction&& transaction) {
        ++number;
        const auto writes = static_cast<std::uint64_t>(std::ranges::count_if(transaction.statements, isWrite));
        if (writes > 0) {
            auto& work = databases[transaction.settings->database];
            work.writes += writes;
            work.lastWrite = number;
            work.lastOfSeveral = writes > 1 ? number : work.lastOfSeveral;
        }
        if (findIf(transaction.statements,
                   [](const trace::Statement& each) { return sql::opensWith(each.sql, {"DROP"}); }))
            for (auto& [name, work] : databases)
                work.droppedSince = true;
    };
    trace::readQueryLogs({log}, count, {.stop = stop});
    databases.erase("");
    databases.erase("mysql");
    const auto busiest = std::ranges::max_element(databases, {}, [](const auto& each) { return each.second.writes; });
    return busiest == databases.end() ? std::pair<std::string, Work>{} : std::pair<std::string, Work>(*busiest);
}

/// Runs a log's definitions and inserts again, but drops a thing only when it is in the way of a later one.
class Rebuilder {
public:
    explicit Rebuilder(Connection& connection) : m_connection(connection) {}

    void take(const trace::Transaction& transaction)
    {
        constexpr int mostInserts = 5000;
        for (const auto& statement : transaction.statements) {

            const bool kept = sql::opensWith(statement.sql, {"INSERT"}) &&
                              transaction.ending != trace::Ending::Rollback && ++m_inserts <= mostInserts;
            if (!kept && !sql::opensWith(statement.sql, {"CREATE", "ALTER", "DROP", "RENAME", "TRUNCATE"}))
                continue;
            const auto parsed = sql::analyze(statement.sql);
            const Pending step{transaction.settings->database, statement.sql};
            if (parsed.keyword() == "drop" && !parsed.objects.empty() && parsed.objectKind != "INDEX") {
                m_drops.push_back(step);
                m_dropped.insert(parsed.objects.begin(), parsed.objects.end());
                continue;
            }
            if (!kept && std::ranges::any_of(sql::namesIn(statement.sql),
                                             [&](const std::string& name) { return m_dropped.contains(name); }))
                carryOutDrops();
            if (!run(step) && !kept && !m_drops.empty()) {
                carryOutDrops();
                run(step);
            }
        }
    }

private:
    struct Pending {
        std::string database;
        std::string sql;
    };

    bool run(const Pending& step)
    {
        if (!step.database.empty())
            m_connection.attempt("USE " + sql::quoteName(step.database));
        return m_connection.attempt(step.sql).error == 0;
    }

    void carryOutDrops()
    {
        for (const auto& drop : std::exchange(m_drops, {}))
            run(drop);
        m_dropped.clear();
    }

    Connection& m_connection;
    std::vector<Pending> m_drops;
    std::set<std::string> m_dropped;
    int m_inserts = 0;
};

void rebuild(Connection& connection, const std::string& log, const Strings& setup, std::uint64_t upTo,
             const std::stop_token& stop)
{
    connection.query("SET foreign_key_checks = 0");
    for (const auto& row : connection.query("SHOW DATABASES"))
        if (!containsName({"mysql", "sys", "information_schema", "performance_schema"}, textAt(row, 0)))
            connection.query("DROP DATABASE " + sql::quoteName(textAt(row, 0)));
    for (const auto& statement : setup)
        connection.query(statement);
    connection.query("SET sql_mode = ''");
    Rebuilder rebuilder(connection);
    std::uint64_t number = 0;
    trace::readQueryLogs({log},
                         [&](trace::Transaction&& transaction) {
                             if (++number <= upTo)
                                 rebuilder.take(transaction);
                         },
                         {.stop = stop});
}

} // namespace

Catalog migratedSchema(Connection& administrator, const std::string& log, const Strings& setup,
                       const std::stop_token& stop)
{
    const auto [database, work] = busiestDatabase(log, stop);
    if (database.empty())
        return {};
    if (work.droppedSince)
        rebuild(administrator, log, setup, work.lastOfSeveral > 0 ? work.lastOfSeveral : work.lastWrite, stop);
    auto catalog = readCatalog(administrator, database);
    administrator.attempt("USE " + sql::quoteName(database));
    for (auto& table : catalog.tables)
        table.rows = rowsAsInserts(administrator, table, {"LIMIT 1000"});
    return catalog;
}

} // namespace lockscope::scan
