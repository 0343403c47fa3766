#include "core/explore/footprint.h"

namespace lockscope {
namespace {

using Use = Footprint::Use;

/// Names the one row that the statement can reach, if two different names always mean two different rows.
std::string singleRow(const sql::Statement& statement, const Table& table)
{
    const auto* key = table.clustered();
    const bool keepsIndexes = std::ranges::none_of(
        statement.assignments, [&](const sql::Assignment& each) { return table.isIndexed(each.column); });
    const bool hasDerivedKey =
        std::ranges::any_of(table.columns,
                            [&](const Column& column) {
                                return table.isIndexed(column.name) &&
                                       (column.generated || (column.isTemporal() &&
                                                             contains(upper(table.definition), "ON UPDATE CURRENT")));
                            }) ||
        table.isIndexed("");
    if (!key || !statement.simple() || statement.hinted ||
        (statement.verb != sql::Verb::Select &&
         (statement.verb != sql::Verb::Update || !keepsIndexes || hasDerivedKey)))
        return {};
    std::string row;
    for (const auto& part : key->parts) {
        const auto written = statement.equality(part.column);
        const auto* column = table.column(part.column);
        if (!written || !sql::isConstant(*written) || part.prefix > 0)
            return {};
        const auto value = sql::constantValue(*written);
        const auto number = column->type == ColumnType::Integer ? toNumber<std::int64_t>(value) : std::nullopt;
        const bool plainText = column->isText() && value != *written &&
                               std::ranges::all_of(value, [](char c) { return isLetter(c) || isDigit(c); });
        if (!number && !plainText)
            return {};
        row += (number ? std::to_string(*number) : lower(value)) + ",";
    }
    return row;
}

/// The name in a statement that is nothing but one call on a named lock.
std::string singleName(const sql::Statement& statement)
{
    const auto tokens = sql::tokenize(statement.text);
    const bool oneCall = tokens.size() > 4 && tokens[3].kind == sql::TokenKind::String && tokens[4].isAny({",", ")"}) &&
                         std::ranges::count_if(tokens, [](const sql::Token& token) { return token.is("("); }) == 1;
    return oneCall && std::ranges::all_of(tokens[3].text, isAscii) ? lower(trim(tokens[3].value())) : "";
}

class Planner {
public:
    Planner(const Scenario& scenario, const Catalog& catalog, const Capabilities& server) : m_catalog(catalog)
    {
        const auto names = [&](std::string_view level) {
            return contains(server.isolation, level) || std::ranges::any_of(scenario.steps, [&](const Step& step) {
                       return contains(upper(step.sql), level);
                   });
        };
        // Newer MariaDB fails a write whose row changed after the snapshot.
        constexpr int firstWithSnapshotIsolation = 11;
        m_readsInterfere = names("UNCOMMITTED") || names("SERIALIZABLE") ||
                           (server.version.mariaDb && server.version.first >= firstWithSnapshotIsolation);
        m_readsCanWait = std::ranges::any_of(
            scenario.steps, [this](const Step& step) { return isOpaque(sql::analyze(step.sql)) && !step.isResume(); });
    }

    Program plan(const std::string& session, const Scenario& scenario) const
    {
        Program program{session};
        for (const auto& step : scenario.steps)
            if (step.session == session && !step.isResume())
                program.steps.push_back(
                    {{.session = session, .sql = step.sql, .condition = step.condition, .line = step.line},
                     sql::analyze(step.sql)});
        // Backwards, since a transaction's first read fixes what its later reads will see.
        Footprint laterReads;
        bool resultMatters = false;
        for (auto i = program.steps.size(); i-- > 0;) {
            auto& planned = program.steps[i];
            fill(planned, laterReads, resultMatters);
            resultMatters |= sql::mentions(planned.step.condition + " " + planned.step.sql,
                                           {"@affected", "@error", "ROW_COUNT", "FOUND_ROWS"});
        }
        return program;
    }

private:
    bool isOpaque(const sql::Statement& statement) const
    {
        using enum sql::Verb;
        const bool unknownTable = std::ranges::any_of(statement.tables, [&](const sql::TableReference& each) {
            const auto* table = m_catalog.table(each.name);
            return !table || (table->hasTriggers && statement.writes());
        });
        return unknownTable ||
               has(std::initializer_list<sql::Verb>{Other, Ddl, LockTables, UnlockTables, Call}, statement.verb) ||
               std::ranges::any_of(sql::tokenize(statement.text), [&](const sql::Token& token) {
                   return token.isName() && containsName(m_catalog.routines, token.value());
               });
    }

    /// Foreign keys are checked in parents and cascade to children, and on from there.
    void addRelated(const Table& table, Footprint& footprint, Strings& seen) const
    {
        seen.push_back(table.name);
        const auto refersTo = [](const Table& child, const Table& parent) {
            return has(mapped(child.foreignKeys, &ForeignKey::parent), parent.name);
        };
        for (const auto& other : m_catalog.tables) {
            if (has(seen, other.name) || (!refersTo(table, other) && !refersTo(other, table)))
                continue;
            footprint.accesses.push_back({other.name, "", Use::Exclude});
            addRelated(other, footprint, seen);
        }
    }

    Footprint ofStatement(const sql::Statement& statement) const
    {
        Footprint footprint{.everything = isOpaque(statement)};
        if (sql::mentions(statement.text,
                          {"GET_LOCK", "RELEASE_LOCK", "RELEASE_ALL_LOCKS", "IS_FREE_LOCK", "IS_USED_LOCK", "NEXTVAL"}))
            footprint.accesses.push_back({"(named locks)", singleName(statement), Use::Exclude});
        for (const auto& reference : footprint.everything ? std::vector<sql::TableReference>() : statement.tables) {
            const auto& table = *m_catalog.table(reference.name);
            const auto row = singleRow(statement, table);
            // A subquery outside a plain SELECT locks, or reads a snapshot, as the isolation level has it.
            if (statement.locksRows() || statement.verb != sql::Verb::Select)
                footprint.accesses.push_back(
                    {table.name, row,
                     statement.readLock == sql::ReadLock::Shared && !statement.writes() ? Use::Share : Use::Exclude});
            if (!statement.locksRows() || !statement.simple())
                footprint.accesses.push_back({table.name, row, Use::ReadCommitted});
            if (Strings seen; statement.writes() && row.empty())
                addRelated(table, footprint, seen);
        }
        return footprint;
    }

    void fill(PlannedStep& planned, Footprint& laterReads, bool resultMatters) const
    {
        using enum sql::Verb;
        const auto& statement = planned.statement;
        auto& footprint = planned.footprint = ofStatement(statement);
        const bool plainRead = statement.verb == Select && !statement.locksRows();
        const bool keepsResult = resultMatters || !statement.into.empty() || contains(statement.text, ":=");
        const auto reads = [](const Footprint::Access& access) { return access.use == Use::ReadCommitted; };
        const bool startsSnapshot =
            std::ranges::any_of(footprint.accesses, reads) || sql::mentions(statement.text, {"SNAPSHOT"});
        // A result that goes nowhere cannot change an outcome.
        if (plainRead && !keepsResult && !m_readsCanWait)
            std::erase_if(footprint.accesses, reads);
        if (!planned.step.condition.empty())
            footprint.add(ofStatement(sql::analyze("SELECT " + planned.step.condition)));
        if (startsSnapshot)
            footprint.add(laterReads);
        footprint.everything |= startsSnapshot && m_readsInterfere;
        std::ranges::copy_if(
            footprint.accesses, std::back_inserter(laterReads.accesses),
            [&](const Footprint::Access& access) { return reads(access) && !has(laterReads.accesses, access); });
        if (statement.verb == Begin)
            laterReads = {};

        planned.releases = statement.verb != Select && !statement.writes() && statement.verb != Do &&
                           (statement.verb != Set || sql::mentions(statement.text, {"autocommit"}));
        const bool oneRecord = !footprint.everything &&
                               std::ranges::all_of(footprint.accesses,
                                                   [](const Footprint::Access& access) { return !access.row.empty(); });
        const bool oneNewRow = statement.verb == Insert && !statement.upsert && !statement.nested &&
                               statement.insertRows.size() == 1 && !footprint.everything;
        const bool mayLock = statement.locksRows() || statement.verb == Call ||
                             (plainRead && m_readsInterfere && !statement.tables.empty());
        planned.locksSeveral = mayLock && !oneRecord && !oneNewRow;
    }

    const Catalog& m_catalog;
    bool m_readsInterfere = false;
    bool m_readsCanWait = false;
};

} // namespace

void Footprint::add(const Footprint& other)
{
    everything |= other.everything;
    for (const auto& access : other.accesses)
        addOnce(accesses, access);
}

Footprint Footprint::committed() const
{
    auto result = *this;
    for (const auto& access : accesses)
        if (access.use == Use::Exclude)
            addOnce(result.accesses, {access.table, access.row, Use::Commit});
    return result;
}

bool Footprint::conflictsWith(const Footprint& other) const
{
    if (empty() || other.empty())
        return false;
    const auto oneWay = [](Use a, Use b) {
        return (a == Use::Exclude && (b == Use::Exclude || b == Use::Share)) ||
               (a == Use::Commit && b == Use::ReadCommitted);
    };
    return everything || other.everything || std::ranges::any_of(accesses, [&](const Access& mine) {
               return std::ranges::any_of(other.accesses, [&](const Access& theirs) {
                   return mine.table == theirs.table &&
                          (mine.row.empty() || theirs.row.empty() || mine.row == theirs.row) &&
                          (oneWay(mine.use, theirs.use) || oneWay(theirs.use, mine.use));
               });
           });
}

std::vector<Program> planSessions(const Scenario& scenario, const Catalog& catalog, const Capabilities& server)
{
    const Planner planner(scenario, catalog, server);
    return mapped(scenario.sessions(), [&](const std::string& session) { return planner.plan(session, scenario); });
}

} // namespace lockscope
