#include "core/search/attach/footprint.h"

#include "core/fix/advice/lock_facts.h"
#include "core/sql/binding.h"
#include "core/sql/reach.h"
#include "core/sql/settings.h"

namespace lockscope::attach {
namespace {

using Use = Footprint::Use;

/// Only for whole numbers, since which texts are equal is for the server to say.
std::string keyNamedBy(const sql::Statement& statement, const Table& table, const sql::TableUse& use)
{
    const auto values =
        statement.simple() && !use.addsEntries() && !use.deletes && sameName(statement.table(), table.name)
            ? advice::primaryKeyValues(statement, table)
            : Strings();
    Strings numbers;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto number = toNumber<std::int64_t>(sql::constantValue(values[i]));
        if (!number || !table.column(table.clustered()->parts[i].column)->isNumeric())
            return {};
        numbers.push_back(std::to_string(*number));
    }
    return join(numbers, ",");
}

bool appends(const sql::Statement& statement, const Table& table)
{
    const auto* counter = findIf(table.columns, [](const Column& each) { return each.autoIncrement; });
    return statement.verb == sql::Verb::Insert && statement.simple() && sameName(statement.table(), table.name) &&
           counter && std::ranges::count_if(table.indexes, &Index::unique) == 1 &&
           !sql::insertedValue(statement, table, counter->name);
}

/// With `commits`, its changes are seen by others at once.
Footprint touchedBy(const sql::Statement& statement, const Catalog& catalog, bool locks, bool commits)
{
    Footprint touched;
    const auto reach = sql::reachOf(statement.text, catalog);
    if (reach.everything || statement.kind == sql::StatementClass::Global ||
        statement.kind == sql::StatementClass::Unknown || reach.endsTransactions)
        for (const auto use : {Use::Reads, Use::Locks, Use::Commits})
            touched.add(use, {});
    if (reach.namedLocks)
        touched.add(Use::Locks, "(named locks)");
    for (const auto& [name, use] : reach.tables) {
        const auto* table = catalog.table(name);
        const auto key = table && !reach.runsPrograms() ? keyNamedBy(statement, *table, use) : "";
        if (locks)
            touched.add(table && appends(statement, *table) ? Use::Appends : Use::Locks, name, key);
        // At READ COMMITTED even a write reads what is committed, in its subqueries.
        if (use.searched)
            touched.add(Use::Reads, name, key);
        if (use.writes() && (commits || (table && !table->hasRowLocks())))
            touched.add(Use::Commits, name, key);
    }
    return touched;
}

} // namespace

void Footprint::add(Use use, const std::string& table, const std::string& key)
{
    addOnce(m_touches, {use, table, key});
}

void Footprint::add(const Footprint& other)
{
    for (const auto& touch : other.m_touches)
        addOnce(m_touches, touch);
}

bool Footprint::conflictsWith(const Footprint& other) const
{
    const auto overlap = [](const std::string& a, const std::string& b) { return a.empty() || b.empty() || a == b; };
    const auto clash = [](Use a, Use b) {
        return (a == Use::Reads && b == Use::Commits) || (a == Use::Locks && (b == Use::Locks || b == Use::Appends));
    };
    for (const auto& a : m_touches)
        for (const auto& b : other.m_touches)
            if (overlap(a.table, b.table) && overlap(a.key, b.key) && (clash(a.use, b.use) || clash(b.use, a.use)))
                return true;
    return false;
}

Footprint OpenTransaction::footprintOf(const sql::Statement& statement, const Catalog& catalog, bool alone) const
{
    if (statement.kind == sql::StatementClass::Transaction || sql::changeMadeBy(statement.text).autocommit) {
        auto touched = m_ending;
        if (statement.takesSnapshot)
            touched.add(Use::Reads, {});
        return touched;
    }
    const bool locks = sql::reachOf(statement.text, catalog).locksRows || statement.locksRows() ||
                       (!alone && m_isolation == "SERIALIZABLE");
    auto touched = touchedBy(statement, catalog, locks, alone);
    if (m_isolation == "READ UNCOMMITTED" && !locks)
        return touchedBy(statement, catalog, true, false);
    if (locks || alone || !(m_isolation.empty() || m_isolation == "REPEATABLE READ") ||
        !sql::namedLockCalls(statement).empty())
        return touched;
    // The first plain read fixes what all later ones see, in any table.
    if (m_hasSnapshot)
        return {};
    touched.add(Use::Reads, {});
    return touched;
}

void OpenTransaction::note(const sql::Statement& statement, const Catalog& catalog)
{
    const auto change = sql::changeMadeBy(statement.text);
    // A level for the next transaction alone is kept too, since every other level rules out fewer interleavings.
    if (const auto level = change.isolation ? change.isolation : change.nextIsolation)
        m_isolation = level->empty() || (change.nextIsolation && *level == "REPEATABLE READ" && !m_isolation.empty())
                          ? "READ UNCOMMITTED"
                          : *level;
    if (statement.kind == sql::StatementClass::Transaction || statement.verb == sql::Verb::Set)
        return;
    if (statement.locksRows() || sql::reachOf(statement.text, catalog).locksRows || m_isolation == "SERIALIZABLE")
        m_ending.add(touchedBy(statement, catalog, true, true));
    else
        m_hasSnapshot |= statement.verb == sql::Verb::Select && catalog.table(statement.table());
}

void OpenTransaction::end()
{
    m_ending = {};
    m_hasSnapshot = false;
}

bool isInvisible(const sql::Statement& statement, const Catalog& catalog)
{
    const auto reach = sql::reachOf(statement.text, catalog);
    return statement.kind == sql::StatementClass::Inspection ||
           (statement.kind == sql::StatementClass::Data && reach.tables.empty() && !reach.everything &&
            !reach.namedLocks && !sql::changeMadeBy(statement.text).autocommit);
}

} // namespace lockscope::attach
