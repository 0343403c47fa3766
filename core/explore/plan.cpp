#include "core/explore/plan.h"

#include "core/report/field_decoder.h"

namespace lockscope {
namespace {

using Use = Access::Use;

/// Whether the steps or the stored programs hold this text anywhere, in any case.
bool anyCodeHas(const Scenario& scenario, const sql::Reach& reach, std::string_view text)
{
    return std::ranges::any_of(scenario.steps, [&](const Step& step) { return contains(upper(step.sql), text); }) ||
           std::ranges::any_of(reach.programs,
                               [&](const StoredProgram* each) { return contains(upper(each->definition), text); });
}

bool isPlainInsert(const PlannedStep& planned)
{
    const auto& statement = planned.statement;
    return statement.verb == sql::Verb::Insert && statement.simple() && !statement.upsert && !statement.ignore &&
           planned.reach.programs.empty() && planned.step.condition.find('(') == std::string::npos;
}

bool programsRead(const sql::Reach& reach)
{
    return std::ranges::any_of(reach.programs, [](const StoredProgram* each) {
        return each->kind != ProgramKind::View && sql::mentions(each->definition, {"SELECT"});
    });
}

/// The server prints each column of a view as `table.column AS name`.
bool viewRenames(const StoredProgram& view, const Strings& columns)
{
    const auto tokens = sql::tokenize(view.definition);
    for (std::size_t i = 2; i < tokens.size(); ++i)
        if (tokens[i - 1].is("AS") && containsName(columns, tokens[i - 2].value()) &&
            !sameName(tokens[i].value(), tokens[i - 2].value()))
            return true;
    return false;
}

bool canChangeKey(const Table& table, const Scenario& scenario, const sql::Reach& changes)
{
    const auto columns = table.clustered()->columns();
    auto statements = mapped(scenario.steps, &Step::sql);
    for (const auto* program : changes.programs) {
        // A view can give the column another name, and a trigger can set it in NEW.
        if (program->kind == ProgramKind::View ? viewRenames(*program, columns)
                                               : program->table == table.name && program->event == "BEFORE UPDATE")
            return true;
        for (const auto& inner : sql::innerStatements(program->definition))
            statements.push_back(inner.text);
    }
    const auto assignsKey = [&](const std::string& statement) {
        return std::ranges::any_of(sql::parseSyntax(statement).assigned,
                                   [&](const sql::ColumnName& each) { return containsName(columns, each.name); });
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
      m_waitsMatter(waitsMatter),
      m_listsLocks(bench.capabilities().usesDataLocks() || bench.capabilities().monitorListsLocks),
      m_hidesReaders(!bench.capabilities().version.mariaDb && !bench.capabilities().version.hasDataLocks())
{
    const auto& server = bench.capabilities();
    // A level that is not spelled out, as with a number or a variable, may be any.
    const bool unknownLevel = std::ranges::any_of(scenario.steps, [](const Step& step) {
        const auto text = upper(step.sql);
        return sql::mentions(text, {"transaction_isolation", "tx_isolation"}) && sql::mentions(text, {"SET"}) &&
               !contains(text, "READ") && !contains(text, "SERIALIZABLE");
    });
    const auto mayUse = [&](std::string_view level) {
        return unknownLevel || contains(server.isolation, level) || anyCodeHas(scenario, m_changes, level);
    };
    m_weakIsolation = mayUse("COMMITTED");
    m_dirtyReads = mayUse("UNCOMMITTED");
    m_readsLock = mayUse("SERIALIZABLE");
    m_checksSnapshots =
        anyCodeHas(scenario, m_changes, "SNAPSHOT_ISOLATION") ||
        (server.version.mariaDb && has(bench.observer().query("SHOW VARIABLES LIKE 'innodb_snapshot_isolation'"),
                                       Row{"innodb_snapshot_isolation", "ON"}));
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
    }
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
            const auto record = recordName({row});
            // Only a name that says the whole key cannot be a new row's too.
            if (!use.inserts ||
                record == lower(join(mapped(row, [](const Value& value) { return *value; }), "\x1f")) + "\x1f")
                m_stable[name].insert(record);
        }
    }
}

bool Plan::isStable(const std::string& table, const std::string& record) const
{
    const auto found = m_stable.find(table);
    return found != m_stable.end() && found->second.contains(record) && !contains(record, "?");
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
        const bool stable = table && table->isClustered(lock.index) && isStable(lock.table, record);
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
        planned.reach.tables.begin()->second.movesEntries || sql::mentions(planned.step.condition, {"SELECT"}) ||
        (statement.verb != sql::Verb::Update && statement.readLock == sql::ReadLock::None) || statement.inserts())
        return std::nullopt;
    const auto keyColumns = table->clustered()->columns();
    Key key;
    for (const auto& part : table->clustered()->parts)
        if (const auto value = keyValue(statement.equality(part.column), *table->column(part.column)); part.prefix == 0)
            key.fields.push_back(value);
    // Another index could be chosen in its place.
    const auto leadsElsewhere = [&](const sql::Token& token) {
        return token.isName() && table->isIndexed(token.value()) && !containsName(keyColumns, token.value());
    };
    const auto where = statement.at(statement.where);
    if (key.fields.size() != keyColumns.size() || has(key.fields, Value()) || !isStable(table->name, recordName(key)) ||
        std::ranges::any_of(sql::tokenize(where), leadsElsewhere))
        return std::nullopt;
    const bool exclusive = statement.readLock != sql::ReadLock::Shared;
    // A name that was cut may be a missing key's, whose search locks a gap.
    const bool whole =
        recordName(key).size() == join(mapped(key.fields, [](const Value& value) { return *value; }), " ").size() + 1;
    return whole ? std::optional(Access{Use::Record, table->name, table->clustered()->name, recordName(key), exclusive,
                                        false, exclusive && !m_waitsMatter && !m_checksSnapshots})
                 : std::nullopt;
}

Access Plan::namedLockOf(const PlannedStep& planned) const
{
    const auto tokens = sql::tokenize(planned.statement.text);
    const bool oneCall = tokens.size() > 4 && tokens[3].kind == sql::TokenKind::String && tokens[4].isAny({",", ")"}) &&
                         std::ranges::count_if(tokens, [](const sql::Token& token) { return token.is("("); }) == 1 &&
                         std::ranges::all_of(tokens[3].text, isAscii) && planned.reach.tables.empty() &&
                         planned.reach.programs.empty() && !contains(planned.step.condition, "(");
    Access access{Use::Record, namedLocks, "", oneCall ? lower(trim(tokens[3].value())) : "", true};
    constexpr int longWaitSeconds = 60;
    const bool waitsForIt = oneCall && tokens[1].is("GET_LOCK") && tokens.size() > 5 &&
                            toNumber<int>(tokens[5].text).value_or(0) >= longWaitSeconds;
    access.released = oneCall && tokens[1].is("RELEASE_LOCK");
    access.alone = !m_waitsMatter && (waitsForIt || access.released);
    return access;
}

void Plan::bindLocks(PlannedStep& planned) const
{
    using enum sql::Verb;
    const auto& statement = planned.statement;
    const auto& reach = planned.reach;
    planned.releases = reach.endsTransactions || reach.everything || statement.verb == Begin ||
                       statement.endsTransaction() || sql::mentions(statement.text, {"ROLLBACK", "autocommit"});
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
    planned.readsUnlocked = reach.endsTransactions || programsRead(reach) ||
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
                            contains(planned.step.condition, "(") || m_checksSnapshots);
        // A result that goes nowhere cannot change an outcome, unless the read can wait for a metadata lock.
        const bool matters = statement.verb != Select || statement.locksRows() || countIsUsed ||
                             !statement.into.empty() || contains(statement.text, ":=") ||
                             planned.reach.runsPrograms() || planned.reach.namedLocks ||
                             contains(planned.step.condition, "(") || m_changes.everything;
        for (const auto& [name, use] : planned.reach.tables) {
            if (reads && matters)
                laterReads.accesses.insert({Use::Snapshot, name});
            if (reads && matters && m_dirtyReads)
                planned.unlisted.accesses.insert({.table = name});
        }
        if (reads || (statement.verb == Begin && sql::mentions(statement.text, {"SNAPSHOT"})))
            planned.unlisted.add(laterReads);
        if (statement.verb == Begin && planned.step.condition.empty())
            laterReads = {};
        // A step that is skipped leaves the count as it was.
        countIsUsed = (countIsUsed && (!planned.step.condition.empty() || planned.reach.tables.empty())) ||
                      sql::mentions(planned.step.condition + " " + planned.step.sql,
                                    {"@affected", "@error", "ROW_COUNT", "FOUND_ROWS"});
    }
}

} // namespace lockscope
