#include "core/server/table_copies.h"

#include "core/sql/control.h"
#include "core/sql/ddl/table_text.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

std::string storedColumnList(const Table& table)
{
    Strings names;
    for (const auto& column : table.columns)
        if (!column.generated)
            names.push_back(sql::quoteName(column.name));
    return join(names, ", ");
}

/// Updating other columns back leaves no trace in any index. Deleting rows would: see `refill`.
bool keepsRecords(const Table& table, const sql::TableUse& use)
{
    return !use.addsEntries() && !use.removesEntries() && table.clustered();
}

} // namespace

TableCopies::TableCopies(const Endpoint& account, const std::string& schema, std::shared_ptr<const Catalog> catalog,
                         bool analyzes, const std::stop_token& stop)
    : m_connection(account, stop), m_catalog(std::move(catalog)), m_analyzes(analyzes)
{
    m_connection.query("USE " + schema);
    m_connection.query("SET NAMES utf8mb4, autocommit = 1, foreign_key_checks = 0, time_zone = '+00:00', "
                       "sql_mode = 'NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES'");
}

bool TableCopies::isRepeatable(const Strings& setup)
{
    return std::ranges::none_of(setup, [](const std::string& statement) {
        return sql::opensWith(statement, {"DELETE", "UPDATE", "REPLACE", "CALL"}) ||
               sql::namesAnyOf(statement, {"RAND", "UUID", "UUID_SHORT", "SYS_GUID", "RANDOM_BYTES", "SYSDATE",
                                           "CONNECTION_ID", "VERSIONING", "SEQUENCE"});
    });
}

TableCopies::Copy TableCopies::copy(const Table& table)
{
    Copy made{fmt::format("lockscope_copy_{}", m_copies.size())};
    m_connection.query(fmt::format("CREATE TEMPORARY TABLE {} AS SELECT {} FROM {} USE INDEX ()", made.name,
                                   storedColumnList(table), sql::quoteName(table.name)));
    const auto* counter = findIf(table.columns, [](const Column& column) { return column.autoIncrement; });
    if (const auto nextId = sql::nextIdIn(table.definition);
        counter && !nextId.empty() &&
        nextId !=
            m_connection.value(fmt::format("SELECT MAX({}) + 1 FROM {}", sql::quoteName(counter->name), made.name)))
        made.nextId = nextId;
    return made;
}

bool TableCopies::expect(const sql::Reach& changes)
{
    m_expected = changes.tables;
    std::erase_if(m_expected, [](const auto& entry) { return !entry.second.writes(); });
    const auto firesOnRefill = [&](const StoredProgram& program) {
        return program.event.ends_with("INSERT") && m_expected.contains(program.table);
    };
    if (changes.everything || std::ranges::any_of(m_catalog->programs, firesOnRefill))
        return false;
    try {
        for (const auto& [name, use] : m_expected)
            if (!m_copies.contains(name))
                m_copies.emplace(name, copy(*m_catalog->table(name)));
    } catch (const SqlError&) {
        return false;
    }
    return true;
}

void TableCopies::restoreValues(const Table& table, const Copy& original)
{
    Strings assignments;
    for (const auto& column : table.columns)
        if (!column.generated && !table.isIndexed(column.name))
            assignments.push_back(fmt::format("now.{0} = was.{0}", sql::quoteName(column.name)));
    if (!assignments.empty())
        m_connection.query(fmt::format(
            "UPDATE {} was STRAIGHT_JOIN {} now USING ({}) SET {}", original.name, sql::quoteName(table.name),
            join(mapped(table.clustered()->columns(), sql::quoteName), ", "), join(assignments, ", ")));
}

/// DELETE would leave marked records until purge comes round, and they change who waits.
void TableCopies::refill(const Table& table, const Copy& original)
{
    const auto name = sql::quoteName(table.name);
    m_connection.query("TRUNCATE " + name);
    m_connection.query(
        fmt::format("INSERT INTO {0} ({1}) SELECT {1} FROM {2}", name, storedColumnList(table), original.name));
    if (!original.nextId.empty())
        m_connection.query(fmt::format("ALTER TABLE {} AUTO_INCREMENT = {}", name, original.nextId));
    if (m_analyzes)
        m_connection.query("ANALYZE TABLE " + name);
}

bool TableCopies::restore()
{
    try {
        for (const auto& [name, use] : m_expected) {
            const auto& table = *m_catalog->table(name);
            if (keepsRecords(table, use))
                restoreValues(table, m_copies.at(name));
            else
                refill(table, m_copies.at(name));
        }
    } catch (const SqlError&) {
        return false;
    }
    return true;
}

} // namespace lockscope
