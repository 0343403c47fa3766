#include "core/search/scan/migrations.h"

#include "core/sql/statement.h"

namespace lockscope::scan {
namespace {

enum class Bookkeeping { None, Looks, Notes };

bool isMigrationsTable(const sql::RowSource& table)
{
    const auto name = lower(table.name);
    return name == "migrations" || name.ends_with("_migrations") ||
           has(Strings{"alembic_version", "flyway_schema_history", "databasechangelog", "doctrine_migration_versions",
                       "goose_db_version", "sequelizemeta", "__efmigrationshistory"},
               name);
}

Bookkeeping bookkeepingIn(const trace::Transaction& transaction)
{
    auto found = Bookkeeping::None;
    for (const auto& statement : transaction.statements) {
        const auto hints = {"igration", "_version", "_history", "CHANGELOG", "changelog", "SequelizeMeta"};
        if (!findIf(hints, [&](const char* hint) { return contains(statement.sql, hint); }))
            continue;
        if (const auto parts = sql::analyze(statement.sql); findIf(parts.tables, isMigrationsTable))
            found = std::max(found, parts.inserts() || parts.verb == sql::Verb::Update ? Bookkeeping::Notes
                                                                                       : Bookkeeping::Looks);
    }
    return found;
}

} // namespace

void MigrationFilter::add(trace::Transaction&& transaction)
{
    constexpr std::size_t longestMigration = 5000;
    const auto bookkeeping = bookkeepingIn(transaction);
    if (bookkeeping != Bookkeeping::None) {
        if (bookkeeping == Bookkeeping::Notes && m_connection == transaction.connection)
            m_leftOut += std::exchange(m_held, {}).size();
        release();
        m_connection = transaction.connection;
        ++m_leftOut;
    } else if (m_connection == transaction.connection) {
        m_heldStatements += transaction.statements.size();
        m_held.push_back(std::move(transaction));
        if (m_heldStatements > longestMigration)
            release();
    } else {
        m_sink(std::move(transaction));
    }
}

void MigrationFilter::release()
{
    for (auto& transaction : std::exchange(m_held, {}))
        m_sink(std::move(transaction));
    m_heldStatements = 0;
    m_connection.reset();
}

std::uint64_t MigrationFilter::finish()
{
    release();
    return m_leftOut;
}

} // namespace lockscope::scan
