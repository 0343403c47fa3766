#include "core/search/reproduce/known_facts.h"

#include "core/copy/builder/repair.h"
#include "core/copy/schema/definitions.h"
#include "core/copy/schema/inferred_tables.h"
#include "core/fix/advice/diagnosis.h"
#include "core/input/report/key_decoder.h"
#include "core/search/reproduce/members.h"
#include "core/sql/fingerprint.h"
#include "core/sql/literal.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope::reproduction {
namespace {

Strings obstaclesIn(const Deadlock& deadlock)
{
    if (deadlock.kind != DeadlockKind::Cycle)
        return {say("This report shows no cycle of waits, so there is none to reproduce.")};
    if (deadlock.transactions.size() < 2)
        return {say("The report shows only one transaction of the deadlock.")};
    Strings missing;
    for (const auto& member : deadlock.transactions) {
        if (member.sql.empty())
            missing.push_back(say("The statement of {} is not in the report.", member.session));
        if (!member.waits)
            missing.push_back(say("The lock that {} waited for is not in the report.", member.session));
    }
    return missing;
}

void requireDefinitions(const Deadlock& deadlock, const Catalog& catalog, Strings& missing)
{
    const auto require = [&](const std::string& name) {
        if (!catalog.table(name) && !containsName(catalog.views, name))
            addOnce(missing, say("The definition of the table {} is missing.", name));
    };
    for (const auto& member : deadlock.transactions) {
        require(member.waits->table);
        // A name in a query may also be that of a common table expression.
        if (const auto statement = sql::analyze(member.sql); !statement.nested)
            for (const auto& table : statement.tables)
                require(table.name);
    }
}

/// Where a foreign key is the likeliest source of a shared lock, a table that has one.
std::string inferredChild(const Deadlock& deadlock, const Catalog& catalog)
{
    const auto* parent = catalog.table(deadlock.transactions.front().waits->table);
    if (!parent || !parent->clustered() || diagnose(deadlock, {}).pattern != "foreign-key-parent" ||
        findIf(catalog.tables, [](const Table& each) { return !each.foreignKeys.empty(); }))
        return {};
    const auto key = parent->clustered()->columns();
    const auto own = [](const std::string& column) { return sql::quoteName("parent_" + column); };
    const auto declared = [&](const std::string& column) {
        return fmt::format("{} {} NOT NULL", own(column), parent->column(column)->declaration);
    };
    return fmt::format(
        ";\nCREATE TABLE child_table (id INT AUTO_INCREMENT PRIMARY KEY, {}, FOREIGN KEY ({}) REFERENCES {} ({}));",
        join(mapped(key, declared), ", "), join(mapped(key, own), ", "), sql::quoteName(parent->name),
        join(mapped(key, sql::quoteName), ", "));
}

void defineTables(Workbench& bench, const Deadlock& deadlock, Catalog catalog, KnownFacts& evidence)
{
    // Of two tables with one name, that of the report's schema is found first.
    std::stable_partition(catalog.tables.begin(), catalog.tables.end(), [&](const Table& table) {
        return findIf(deadlock.transactions,
                      [&](const Transaction& member) { return member.waits->schema == table.schema; });
    });
    evidence.inferred = catalog.tables.empty();
    if (evidence.inferred) {
        evidence.notes.push_back(say("No definitions were given, so the tables are inferred from the report's records "
                                     "and statements. The real ones have other columns and indexes, and may lock "
                                     "differently."));
        catalog = parseDefinitions(bench, inferredTables(deadlock), evidence.notes);
        if (const auto child = inferredChild(deadlock, catalog); !child.empty())
            catalog = parseDefinitions(bench, inferredTables(deadlock) + child, evidence.notes);
    }
    requireDefinitions(deadlock, catalog, evidence.missing);
    if (!evidence.missing.empty())
        return;
    const bool allWhole =
        std::ranges::all_of(deadlock.transactions, [](const Transaction& each) { return each.logged.whole; });
    auto part = reachedPart(catalog, statementsOf(deadlock), allWhole ? Around::No : Around::Yes);
    dropDanglingKeys(part, statementsOf(deadlock), evidence.notes);
    evidence.catalog = evidence.inferred ? part : loadDefinitions(bench, Dump::ofCatalog(part), {}, evidence.notes);
    evidence.dump = DumpedRows(evidence.catalog);
    for (const auto& table : evidence.catalog.tables)
        if (table.rowsCut)
            evidence.notes.push_back(say("Of the rows of {}, only the dump's first are here.", table.name));
    for (const auto& member : deadlock.transactions) {
        const auto& lock = *member.waits;
        const auto* table = evidence.catalog.table(lock.table);
        if (!table || (lock.onRecord() && table->recordFields(lock.index).empty()))
            addOnce(evidence.missing, say("The definition of {} has no index {}.", lock.table, lock.index));
    }
}

void addRelated(KnownFacts& evidence, const std::vector<Deadlock>& others, const Strings& schemas)
{
    constexpr std::size_t mostRelated = 12;
    auto known = mapped(evidence.members, [](const Member& each) { return sql::fingerprint(each.statement.text); });
    for (const auto& other : others) {
        for (const auto& member : other.transactions) {
            auto texts = member.earlierStatements;
            texts.push_back(member.sqlCut ? "" : member.sql);
            for (const auto& text : texts) {
                auto statement = sql::analyze(sql::localized(text, evidence.catalog, schemas));
                if (evidence.related.size() == mostRelated || !statement.locksRows() || sql::isTemplate(text) ||
                    !evidence.catalog.table(statement.table()) || has(known, sql::fingerprint(statement.text)))
                    continue;
                known.push_back(sql::fingerprint(statement.text));
                evidence.related.push_back(std::move(statement));
            }
        }
    }
}

} // namespace

Values KnownFacts::valuesOf(const Lock& lock) const
{
    const auto* table = catalog.table(lock.table);
    if (!table || lock.key.guessed || lock.key.supremum)
        return {};
    // Of an inferred table only the keys are in their places.
    auto columns = inferred ? decltype(decodeColumns(lock, *table))() : decodeColumns(lock, *table);
    const auto fields = table->recordFields(lock.index);
    for (std::size_t i = 0; i < std::min(fields.size(), lock.key.fields.size()); ++i)
        columns.emplace_back(fields[i].column, lock.key.fields[i]);
    Values values;
    for (auto& entry : columns) {
        auto& value = entry.second;
        const auto* column = entry.first;
        constexpr std::size_t shortestCut = 27;
        if (!column || column->generated || column->type == ColumnType::Other)
            continue;
        const auto* field = findIf(fields, [&](const RecordField& each) { return each.column == column; });
        if (value && (value->size() >= shortestCut || (field && field->prefix > 0)))
            if (const auto* whole = findIf(literals, [&](const std::string& each) { return each.starts_with(*value); }))
                value = *whole;
        values.try_emplace(column->name, sql::writeLiteral(value, column));
    }
    return values;
}

KnownFacts gatherEvidence(Workbench& bench, Deadlock deadlock, const Catalog& catalog,
                          const std::vector<Deadlock>& others)
{
    KnownFacts evidence{
        .server = deadlock.server.empty() ? replaceAll(bench.capabilities().version.id(), "-", " ") : deadlock.server,
        .listsAllHolds = bench.capabilities().version.mariaDb || bench.capabilities().version.hasDataLocks(),
        .missing = obstaclesIn(deadlock)};
    if (evidence.missing.empty())
        defineTables(bench, deadlock, catalog, evidence);
    if (!evidence.missing.empty())
        return evidence;
    decodeKeys(deadlock, evidence.catalog);
    Strings schemas;
    deadlock.forEachLock([&](const Lock& lock) { addOnce(schemas, lock.schema); });
    for (const auto& member : deadlock.transactions)
        for (const auto& constant : sql::constantsIn(member.sql))
            if (constant.isString)
                evidence.literals.push_back(constant.value);
    addMembers(evidence, deadlock, schemas);
    addRelated(evidence, others, schemas);
    return evidence;
}

} // namespace lockscope::reproduction
