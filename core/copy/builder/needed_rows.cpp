#include "core/copy/builder/builder.h"
#include "core/copy/builder/rows.h"
#include "core/copy/schema/reached_part.h"
#include "core/input/trace/inner_statements.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

using namespace building;

/// Finds the rows without which the statements would not do what they did.
class RowFinder {
public:
    RowFinder(const Catalog& catalog, const Locks& locks) : dump(catalog), m_catalog(catalog), m_locks(locks) {}

    void addInserted(const trace::Statement& seen)
    {
        const auto insert = sql::analyze(seen.sql);
        const auto* table = insert.insertRows.empty() ? nullptr : m_catalog.table(insert.table());
        const bool wasThere = seen.error == duplicateKeyError || (seen.error == 0 && seen.rows == 0U);
        const bool mayBeThere = insert.upsert || insert.verb == sql::Verb::Replace || (insert.ignore && !seen.rows);
        for (const auto& values : table ? rowsNamedBy(insert, *table) : std::vector<Values>())
            rows.push_back({.table = table, .values = values, .present = false, .displaces = !wasThere && !mayBeThere});
    }

    void addLocked()
    {
        constexpr std::size_t mostLocks = 60;
        std::size_t count = 0;
        for (const auto& lock : m_locks) {
            const auto* table = m_catalog.table(lock.table);
            if (const auto values = table ? keyOf(lock, *table) : Values(); !values.empty() && count++ < mostLocks)
                add(*table, values, true);
        }
    }

    void addSought(const sql::Statement& statement)
    {
        for (const auto& table : m_catalog.tables) {
            // A search that finds nothing leaves a gap lock, so then its row may well have been missing.
            const bool lockedGap = findIf(m_locks, [&](const Lock& lock) {
                return sameName(lock.table, table.name) &&
                       (lock.kind == LockKind::Gap || lock.kind == LockKind::InsertIntention);
            });
            if (lockedGap || (statement.inserts() && sameName(statement.table(), table.name)))
                continue;
            for (const auto& values : rowsNamedBy(statement, table))
                if (!values.empty() &&
                    (!dump.hasAnyOf(table) || table.rowsCut || shareUniqueKey(values, values, table)))
                    add(table, values, false, statement.verb == sql::Verb::Delete && m_locks.empty());
        }
    }

    DumpedRows dump;
    GuessedRows rows;

private:
    void add(const Table& table, const Values& values, bool locked, bool despiteInsert = false)
    {
        const auto isIt = [&](const GuessedRow& row) {
            const bool hasAll =
                std::ranges::all_of(values, [&](const auto& each) { return row.values.contains(each.first); });
            return row.table == &table &&
                   (shareUniqueKey(row.values, values, table) || (hasAll && agree(values, row.values)));
        };
        if (!despiteInsert && findIf(rows, [&](const GuessedRow& row) { return row.displaces && isIt(row); }))
            return;
        auto* known = findIf(rows, [&](const GuessedRow& row) { return row.present && isIt(row); });
        auto& row = known ? *known : rows.emplace_back(GuessedRow{&table});
        if (const auto* dumped = known ? nullptr : dump.find(table, values)) {
            row.values = *dumped;
            row.dumped = true;
        }
        row.values.insert(values.begin(), values.end());
        if (locked)
            row.reported = mapped(values, &Values::value_type::first);
    }

    const Catalog& m_catalog;
    const Locks& m_locks;
};

} // namespace

Strings setupFor(const Catalog& catalog, const trace::Trace& trace, const Locks& locks, Strings& remarks)
{
    Strings reaching = mapped(locks, [](const Lock& lock) { return sql::quoteName(lock.table); });
    for (const auto& transaction : trace.transactions)
        for (const auto& statement : transaction.statements)
            reaching.push_back(statement.sql);
    auto part = reachedPart(catalog, reaching);
    dropDanglingKeys(part, reaching, remarks);
    for (auto& table : part.tables) {
        table.definition = sql::withoutSchemaNames(table.definition, catalog);
        if (table.rowsCut)
            addOnce(remarks, say("Of the rows of {}, only the dump's first are here.", table.name));
    }
    for (const auto& program : part.programs)
        if (program.definition.empty())
            addOnce(remarks, say("{} is left out, since the account may not see its definition.", program.name));
    RowFinder finder(part, locks);
    for (const auto& transaction : trace.transactions)
        for (const auto& statement : transaction.statements)
            finder.addInserted(statement);
    finder.addLocked();
    for (const auto& text : reaching) {
        const auto statement = sql::analyze(text);
        finder.addSought(statement);
        for (const auto& inner : trace::statementsRunFor(statement, part))
            finder.addSought(sql::analyze(inner.sql));
    }
    Strings madeUp;
    for (auto& row : finder.rows) {
        complete(row, finder.rows, finder.dump, [] { return true; });
        if (row.present && !row.dumped)
            addOnce(madeUp, row.table->name);
    }
    if (!madeUp.empty())
        addOnce(remarks, say("Rows of {} are made up from the locked keys and the statements.", listInWords(madeUp)));
    return writeSetup(part, finder.rows, finder.dump);
}

Strings setupFor(const Catalog& catalog, const Strings& statements, const Locks& locks, Strings& remarks)
{
    trace::Transaction all{.statements =
                               mapped(statements, [](const std::string& sql) { return trace::Statement{sql}; })};
    return setupFor(catalog, trace::Trace{.transactions = {std::move(all)}}, locks, remarks);
}

} // namespace lockscope
