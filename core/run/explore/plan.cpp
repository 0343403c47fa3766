#include "core/run/explore/plan.h"

#include "core/input/report/field_decoder.h"
#include "core/sql/binding.h"
#include "core/sql/column_uses.h"
#include "core/sql/program.h"
#include "core/sql/settings.h"

namespace lockscope {
namespace {

using Use = Access::Use;

/// Asked while no lock is held. A plan that the server cannot tell without the session's variables may be any.
bool mayMergeIndexes(const PlannedStep& planned, const Catalog& catalog, Workbench& bench)
{
    const auto& statement = planned.statement;
    const auto usesSeveral = [&](const sql::RowSource& source) {
        const auto* table = catalog.table(source.name);
        return table && std::ranges::count_if(table->indexes, [&](const Index& index) {
                            return sql::conditionReads(statement, index.parts.front().column);
                        }) > 1;
    };
    if (std::ranges::none_of(statement.tables, usesSeveral))
        return false;
    if (!sql::variablesIn(statement.at(statement.where)).empty())
        return planned.reach.tables.size() == 1 && !statement.hinted &&
               !catalog.table(planned.reach.tables.begin()->first)->uniqueKeyWhere([&](const std::string& column) {
                   return statement.equality(column).has_value();
               });
    const auto plan = bench.connect()->attempt(
        fmt::format("EXPLAIN {} {}", bench.capabilities().version.mariaDb ? "" : "FORMAT=TRADITIONAL",
                    statement.with(statement.intoClause, "")));
    return plan.set && std::ranges::any_of(plan.set->rows, [](const Row& row) { return has(row, "index_merge"); });
}

bool isPlainInsert(const PlannedStep& planned)
{
    const auto& statement = planned.statement;
    return statement.plainInsert() && statement.simple() && planned.reach.programs.empty() &&
           planned.step.condition.find('(') == std::string::npos;
}

bool canChangeKey(const Table& table, const Scenario& scenario, const sql::Reach& changes)
{
    const auto columns = table.clustered()->columns();
    auto statements = mapped(scenario.steps, &Step::sql);
    for (const auto* program : changes.programs) {
        // A view can give the column another name, and a trigger can set it in NEW.
        if (program->kind == ProgramKind::View ? sql::renamesAnyOf(sql::analyze(program->definition), columns)
                                               : program->table == table.name && program->event == "BEFORE UPDATE")
            return true;
        for (const auto& inner : sql::innerStatements(program->definition))
            statements.push_back(inner.text);
    }
    const auto assignsKey = [&](const std::string& statement) {
        return std::ranges::any_of(sql::assignedColumns(sql::analyze(statement)),
                                   [&](const sql::Expression& each) { return containsName(columns, each.name); });
    };
    const auto changesUnasked = [&](const std::string& name) {
        return table.column(name)->generated || table.column(name)->isTemporal() ||
               findIf(table.foreignKeys, [&](const ForeignKey& key) { return key.cascades && has(key.columns, name); });
    };
    return std::ranges::any_of(statements, assignsKey) || std::ranges::any_of(columns, changesUnasked);
}

/// The one key that the text of a constant can mean, under every collation and SQL mode.
std::optional<std::string> keyValue(const std::optional<std::string>& written, const Column& column)
{
    if (!written || !sql::isConstant(*written))
        return std::nullopt;
    const auto value = sql::constantValue(*written);
    if (column.type == ColumnType::Integer)
        return toNumber<std::int64_t>(value) ? std::optional(value) : std::nullopt;
    return column.isText() && written->starts_with('\'') ? std::optional(value) : std::nullopt;
}

} // namespace

Plan::Plan(Workbench& bench, const Scenario& scenario, bool waitsMatter)
    : m_scenario(scenario), m_catalog(bench.catalog()), m_changes(reachOf(scenario, *m_catalog)),
      m_waitsMatter(waitsMatter), m_listsLocks(bench.capabilities().listsRowLocks()),
      m_hidesReaders(!bench.capabilities().version.mariaDb && !bench.capabilities().version.hasDataLocks())
{
    readSettings(bench);
    m_changesDefinitions = std::ranges::any_of(scenario.steps, [](const Step& step) {
        const auto statement = sql::analyze(step.sql);
        return !step.isResume() && (statement.verb == sql::Verb::Ddl || statement.opaque);
    });
    readStableRecords(bench);
    for (const auto& session : scenario.sessions()) {
        auto& program = m_programs.emplace_back(Program{session});
        for (const auto& step : scenario.steps) {
            if (step.session != session || step.isResume())
                continue;
            bindLocks(program.steps.emplace_back(
                PlannedStep{{.session = session, .sql = step.sql, .condition = step.condition, .line = step.line},
                            sql::analyze(step.sql),
                            reachOf(step, *m_catalog)}));
        }
        bindReads(program);
        for (auto& planned : program.steps)
            planned.mergesLoosely = planned.scansLoosely && mayMergeIndexes(planned, *m_catalog, bench);
    }
}

void Plan::readSettings(const Workbench& bench)
{
    std::set<std::string> levels{bench.capabilities().isolation};
    m_checksSnapshots = bench.checksSnapshots();
    for (const auto& step : m_scenario.steps) {
        const auto change = sql::changeMadeBy(step.sql);
        for (const auto& level : {change.isolation, change.nextIsolation, change.globalIsolation})
            if (level)
                levels.insert(*level);
        m_checksSnapshots |= change.sets("innodb_snapshot_isolation");
    }
    // What a program or an opaque statement sets is not known.
    auto unparsed = mapped(m_changes.programs, &StoredProgram::definition);
    for (const auto& step : m_scenario.steps)
        if (!step.isResume() && sql::analyze(step.sql).opaque)
            unparsed.push_back(step.sql);
    for (const auto& code : unparsed) {
        if (contains(upper(code), "ISOLATION")) {
            levels.insert("");
            m_checksSnapshots = m_checksSnapshots || bench.capabilities().version.mariaDb;
        }
    }
    // A level that is not spelled out, as with a number or a variable, may be any.
    const auto mayUse = [&](const char* level) { return levels.contains("") || levels.contains(level); };
    m_dirtyReads = mayUse("READ UNCOMMITTED");
    m_weakIsolation = m_dirtyReads || mayUse("READ COMMITTED");
    m_readsLock = mayUse("SERIALIZABLE");
}

void Plan::readStableRecords(Workbench& bench)
{
    const auto connection = bench.connect();
    connection->query("SET time_zone = '+00:00'");
    for (const auto& [name, use] : m_changes.tables) {
        const auto& table = *m_catalog->table(name);
        const auto* key = table.clustered();
        const bool keysMove = key && use.movesEntries && canChangeKey(table, m_scenario, m_changes);
        if (!key || use.deletes || keysMove || m_changes.everything)
            continue;
        for (auto& row : connection->query(fmt::format(
                 "SELECT {} FROM {}", join(mapped(key->columns(), sql::quoteName), ", "), sql::quoteName(name)))) {
            for (std::size_t i = 0; i < row.size(); ++i)
                row[i] = fromSelected(row[i].value_or(""), *table.column(key->parts[i].column));
            // Two rows of one name, such as 'a' and 'A', cannot be told apart by it.
            if (const auto [known, isNew] = m_stable[name].try_emplace(recordName({row}), row); !isNew)
                known->second.clear();
        }
    }
}

/// Only the very bytes of a row's key are sure to mean that row, whatever its collation.
bool Plan::isStable(const std::string& table, const Key& key) const
{
    const auto rows = m_stable.find(table);
    if (rows == m_stable.end() || key.cut || key.fields.empty())
        return false;
    const auto row = rows->second.find(recordName(key));
    return row != rows->second.end() && row->second == key.fields && !contains(row->first, "?");
}

Footprint Plan::footprintOf(const Lock& lock) const
{
    Footprint touched;
    const auto* table = m_catalog->table(lock.table);
    if (lock.kind == LockKind::Metadata)
        touched.everything = !lock.granted;
    else if (lock.kind != LockKind::User && !lock.onRecord() && !lock.routine())
        touched.accesses.insert({.table = lock.table, .exclusive = true});
    if (lock.coversGap())
        touched.accesses.insert({Use::Gap, lock.table});
    if (lock.coversRecord()) {
        const auto record = recordName(lock.key);
        const bool stable = table && table->isClustered(lock.index) && isStable(lock.table, lock.key);
        touched.accesses.insert({Use::Record, lock.table, lock.index, record, lock.exclusive(), !stable});
    }
    return touched;
}

/// A search for the whole primary key of a row that is always there locks that record, and nothing else.
std::optional<Access> Plan::pointOf(const PlannedStep& planned) const
{
    const auto& statement = planned.statement;
    const auto* table = m_catalog->table(statement.table());
    if (!table || !table->clustered() || !statement.simple() || statement.hinted || planned.reach.skipsLocks ||
        planned.reach.tables.size() != 1 || !planned.reach.programs.empty() || planned.reach.namedLocks ||
        planned.reach.tables.begin()->second.movesEntries || sql::analyzeExpression(planned.step.condition).nested ||
        (statement.verb != sql::Verb::Update && statement.readLock == sql::ReadLock::None) || statement.inserts())
        return std::nullopt;
    const auto keyColumns = table->clustered()->columns();
    Key key;
    for (const auto& part : table->clustered()->parts)
        if (const auto value = keyValue(statement.equality(part.column), *table->column(part.column)); part.prefix == 0)
            key.fields.push_back(value);
    // Another index could be chosen in its place.
    const auto leadsElsewhere = [&](const Column& column) {
        return table->isIndexed(column.name) && !containsName(keyColumns, column.name) &&
               sql::conditionReads(statement, column.name);
    };
    if (key.fields.size() != keyColumns.size() || has(key.fields, Value()) || !isStable(table->name, key) ||
        std::ranges::any_of(table->columns, leadsElsewhere))
        return std::nullopt;
    const bool exclusive = statement.readLock != sql::ReadLock::Shared;
    return Access{Use::Record,
                  table->name,
                  table->clustered()->name,
                  recordName(key),
                  exclusive,
                  false,
                  exclusive && !m_waitsMatter && !m_checksSnapshots};
}

Access Plan::namedLockOf(const PlannedStep& planned) const
{
    const auto calls = sql::namedLockCalls(planned.statement);
    const auto name = calls.size() == 1 ? calls.front().name.value_or("") : "";
    const bool oneCall = !name.empty() && std::ranges::all_of(name, isAscii) &&
                         !planned.statement.applies({"IS_FREE_LOCK", "IS_USED_LOCK"}) && planned.reach.tables.empty() &&
                         planned.reach.programs.empty() && !planned.step.conditionMayRead();
    Access access{Use::Record, namedLocks, "", oneCall ? lower(trim(name)) : "", true};
    constexpr int longWaitSeconds = 60;
    const bool waitsForIt = oneCall && calls.front().seconds >= longWaitSeconds;
    access.released = oneCall && !calls.front().takes;
    access.alone = !m_waitsMatter && (waitsForIt || access.released);
    return access;
}

void Plan::bindLocks(PlannedStep& planned) const
{
    using enum sql::Verb;
    const auto& statement = planned.statement;
    const auto& reach = planned.reach;
    planned.releases = reach.endsTransactions || reach.everything || statement.verb == Begin ||
                       statement.endsTransaction() || statement.rollsBack() ||
                       (statement.verb == Set && sql::changeMadeBy(statement.text).autocommit);
    planned.unlisted.everything = reach.everything || (m_changesDefinitions && !reach.tables.empty());
    if (reach.namedLocks)
        planned.unlisted.accesses.insert(namedLockOf(planned));
    const bool plainRead = statement.verb == Select && !reach.locksRows && !reach.runsPrograms();
    planned.locksSeveral = statement.opaque || (reach.everything && (statement.locksRows() || statement.verb == Call));
    // These take their metadata locks in one order, and no row locks that a pause could come between.
    const bool wholeTables = statement.verb == Ddl || statement.verb == LockTables;
    if (reach.tables.empty() || (wholeTables && !statement.nested) || (plainRead && !m_readsLock))
        return;
    if (const auto point = m_dirtyReads || m_changesDefinitions ? std::nullopt : pointOf(planned)) {
        planned.onePoint = true;
        planned.bound.accesses = {*point};
        return;
    }
    const bool sharesOnly =
        statement.readLock != sql::ReadLock::Exclusive && !statement.changes() && !reach.runsPrograms();
    for (const auto& [name, use] : reach.tables) {
        if (use.addsEntries())
            planned.unlisted.accesses.insert({Use::Adds, name});
        if (use.removesEntries())
            planned.unlisted.accesses.insert({Use::Removes, name});
        const auto& columns = m_catalog->table(name)->columns;
        if (use.inserts && m_changes.tables.at(name).searched && std::ranges::any_of(columns, &Column::autoIncrement))
            planned.unlisted.accesses.insert({Use::Numbers, name});
        planned.bound.accesses.insert({.table = name, .exclusive = use.writes() || !sharesOnly});
    }
    planned.hidden =
        !m_listsLocks || (m_hidesReaders && !reach.writes() && statement.readLock != sql::ReadLock::Exclusive);
    // Below REPEATABLE READ, the locks of rows that do not match are gone before they can be listed.
    planned.listable = !planned.hidden && !m_dirtyReads && (!m_weakIsolation || isPlainInsert(planned)) &&
                       !reach.skipsLocks && !reach.endsTransactions;
    const bool oneNewRow = isPlainInsert(planned) && statement.insertRows.size() == 1 && reach.tables.size() == 1 &&
                           m_catalog->table(statement.table())->foreignKeys.empty();
    planned.readsUnlocked = reach.endsTransactions || reach.programsSelect ||
                            (m_weakIsolation && statement.writes() && statement.tables.size() > 1);
    planned.scansLoosely = m_weakIsolation && !statement.inserts() && !reach.skipsLocks;
    // SKIP LOCKED and NOWAIT never wait, so no cycle can pass through them.
    planned.locksSeveral = !oneNewRow && !(statement.skipsLocks && statement.verb == Select && statement.simple());
}

void Plan::bindReads(Program& program) const
{
    using enum sql::Verb;
    // Backwards, since a transaction's first read fixes what its later reads will see.
    Footprint laterReads;
    bool countIsUsed = false;
    for (auto i = program.steps.size(); i-- > 0;) {
        auto& planned = program.steps[i];
        const auto& statement = planned.statement;
        const bool reads = !planned.reach.tables.empty() &&
                           (!statement.locksRows() || !statement.simple() || !planned.reach.programs.empty() ||
                            planned.step.conditionMayRead() || m_checksSnapshots);
        // A result that goes nowhere cannot change an outcome, unless the read can wait for a metadata lock.
        const bool matters = statement.verb != Select || statement.locksRows() || countIsUsed ||
                             !statement.into.empty() || statement.applies({":="}) || planned.reach.runsPrograms() ||
                             planned.reach.namedLocks || planned.step.conditionMayRead() || m_changes.everything;
        for (const auto& [name, use] : planned.reach.tables) {
            if (reads && matters)
                laterReads.accesses.insert({Use::Snapshot, name});
            if (reads && matters && m_dirtyReads)
                planned.unlisted.accesses.insert({.table = name});
        }
        if (reads || statement.takesSnapshot)
            planned.unlisted.add(laterReads);
        if (statement.verb == Begin && planned.step.condition.empty())
            laterReads = {};
        // A step that is skipped leaves the count as it was.
        countIsUsed = (countIsUsed && (!planned.step.condition.empty() || planned.reach.tables.empty())) ||
                      planned.step.usesResultVariables() || statement.applies({"ROW_COUNT", "FOUND_ROWS"}) ||
                      sql::analyzeExpression(planned.step.condition).applies({"ROW_COUNT", "FOUND_ROWS"});
    }
}

} // namespace lockscope
