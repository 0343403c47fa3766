#include "core/fix/advice/rewrites.h"
#include "core/sql/ddl/alter_options.h"
#include "core/sql/settings.h"

#include <set>

namespace lockscope::advice {
namespace {

Ways withIsolation(const Case& incident, std::string_view level)
{
    Rewrite rewrite(incident);
    const auto setting = fmt::format("SET SESSION TRANSACTION ISOLATION LEVEL {}", level);
    for (const auto& session : incident.writers()) {
        const auto own = incident.of(session);
        const auto levelOf = [](const Line* line) {
            const auto change = sql::changeMadeBy(line->step->sql);
            return change.isolation ? change.isolation : change.nextIsolation;
        };
        const auto* set = findIf(own, levelOf);
        if (!set)
            rewrite.insertBefore(*own.front(), setting);
        else if (levelOf(*set) != level)
            rewrite.replace(**set, setting);
    }
    return rewrite.result();
}

/// The server takes at most 64 characters, and MySQL none of four bytes.
std::string lockNameFor(const std::string& name)
{
    constexpr std::size_t longest = 64;
    const bool fits = characterCount(name) <= longest &&
                      std::ranges::none_of(name, [](char c) { return static_cast<unsigned char>(c) >= 0xF0; });
    return fits ? sql::quoteString(name) : fmt::format("SHA2({}, 256)", sql::quoteString(name));
}

/// The searches that have locked a gap for which an insert waited.
Lines gapLockers(const Case& incident)
{
    Strings tables;
    for (const auto& deadlock : incident.replay.deadlocks)
        for (const auto& member : deadlock.transactions)
            if (member.waits && member.waits->kind == LockKind::InsertIntention)
                addOnce(tables, member.waits->table);
    Lines lines;
    for (const auto& line : incident.lines)
        if (line.culprit && line.table && has(tables, line.table->name) && line.statement.locksRows() &&
            !line.statement.inserts())
            lines.push_back(&line);
    return lines;
}

/// `unlocked` are reads whose lock the named one replaces.
Ways withNamedLocks(const Case& incident, const std::map<std::string, std::set<std::string>>& names,
                    const Lines& unlocked = {})
{
    Rewrite rewrite(incident);
    for (const auto* read : unlocked)
        rewrite.replace(*read, read->statement.with(read->statement.lockClause, ""));
    for (const auto& [session, own] : names) {
        const auto work = incident.workOf(session);
        for (const auto& name : own) {
            const auto literal = lockNameFor(name);
            rewrite.insertBefore(*work.front(), fmt::format("SELECT GET_LOCK({}, 60)", literal));
            rewrite.insertAfter(*work.back(), fmt::format("SELECT RELEASE_LOCK({})", literal));
        }
    }
    return rewrite.result();
}

/// The lock names for the values that each session gives the column.
std::map<std::string, std::set<std::string>> namesByValue(const Case& incident, const Table& table,
                                                          const Column& column)
{
    std::map<std::string, std::set<std::string>> names;
    for (const auto& session : incident.writers()) {
        for (const auto* line : incident.workOf(session)) {
            std::vector<std::optional<std::string>> values{line->statement.equality(column.name)};
            for (std::size_t row = 0; row < line->statement.insertRows.size(); ++row)
                values.push_back(insertedValue(line->statement, table, column.name, row));
            for (const auto& value : values)
                if (line->table == &table && value && sql::isConstant(*value) && !sql::constantValue(*value).empty())
                    names[session].insert(fmt::format("{}:{}", column.name, sql::constantValue(*value)));
        }
    }
    return names;
}

} // namespace

Ways readCommitted(const Case& incident)
{
    return withIsolation(incident, "READ COMMITTED");
}

Ways serializable(const Case& incident)
{
    return std::ranges::any_of(incident.lines, &Line::inTransaction) ? withIsolation(incident, "SERIALIZABLE") : Ways();
}

Ways namedLockForEachKey(const Case& incident)
{
    // Requests for different keys share a gap too, so its lock has to go. A write cannot do without it.
    const auto searches = gapLockers(incident);
    if (findIf(searches, [](const Line* line) { return line->statement.writes(); }))
        return {};
    Ways ways;
    constexpr std::size_t mostWays = 2;
    for (const bool indexed : {true, false}) {
        for (const auto& table : incident.catalog.tables) {
            for (const auto& column : table.columns) {
                // A key is something that a statement searches by, or that has to be unique.
                const bool searched = findIf(incident.lines, [&](const Line& line) {
                    return line.table == &table && line.statement.equality(column.name);
                });
                const bool unique = table.isInUniqueKey(column.name);
                // A state or a flag has the same value in most requests, and names nothing.
                const bool isState = !unique && (column.type == ColumnType::Enum || column.type == ColumnType::Bit ||
                                                 column.declaration.starts_with("tinyint") ||
                                                 findIf(incident.lines, [&](const Line& line) {
                                                     return line.table == &table &&
                                                            line.statement.assignment(column.name) &&
                                                            line.statement.equality(column.name);
                                                 }));
                if (table.isIndexed(column.name) != indexed || (!searched && !unique) || isState)
                    continue;
                const auto names = namesByValue(incident, table, column);
                std::multiset<std::string> all;
                for (const auto& [session, own] : names)
                    all.insert(own.begin(), own.end());
                if (std::ranges::adjacent_find(all) != all.end() && ways.size() < mostWays)
                    ways = alternatives({ways, withNamedLocks(incident, names, searches)});
            }
        }
    }
    return ways;
}

Ways oneNamedLock(const Case& incident)
{
    const auto* written =
        findIf(incident.lines, [](const Line& line) { return line.table && line.statement.locksRows(); });
    std::map<std::string, std::set<std::string>> names;
    for (const auto& session : incident.writers())
        names[session] = {written ? written->table->name : "work"};
    return withNamedLocks(incident, names);
}

Ways lockTables(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& session : incident.writers()) {
        const auto work = incident.workOf(session);
        std::set<std::string> tables;
        for (const auto* line : work)
            for (const auto& table : line->statement.tables)
                tables.insert(sql::writeName(table.name) +
                              (table.alias.empty() ? "" : " AS " + sql::writeName(table.alias)) + " WRITE");
        if (tables.empty())
            continue;
        // BEGIN would release the table locks.
        const bool transactional = std::ranges::any_of(work, &Line::inTransaction);
        if (transactional)
            rewrite.insertBefore(*work.front(), "SET autocommit = 0");
        rewrite.insertBefore(*work.front(), "LOCK TABLES " + join({tables.begin(), tables.end()}, ", "));
        for (const auto* line : work)
            if (line->statement.verb == sql::Verb::Begin)
                rewrite.remove(*line);
        rewrite.insertAfter(*work.back(), "UNLOCK TABLES");
        if (transactional)
            rewrite.insertAfter(*work.back(), "SET autocommit = 1");
    }
    return rewrite.result();
}

Ways dropNeedlessTransaction(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& begin : incident.lines) {
        const bool forGood = begin.inTransaction && sql::changeMadeBy(begin.step->sql).autocommit.has_value();
        if (begin.statement.verb != sql::Verb::Begin && !forGood)
            continue;
        const auto* end = incident.after(begin, [](const Line& each) { return each.statement.endsTransaction(); });
        // Only the transaction makes a procedure's statements all or nothing.
        const auto runsRoutine = [](const Line& each) {
            return each.statement.verb == sql::Verb::Call || each.statement.opaque;
        };
        const auto inside = [&](const Line& each) {
            return (each.statement.locksRows() || runsRoutine(each)) &&
                   (forGood || !end || each.position < end->position);
        };
        const auto* first = incident.after(begin, inside);
        if (first && (runsRoutine(*first) || incident.after(*first, inside) ||
                      (end && end->statement.verb == sql::Verb::Rollback && first->statement.writes())))
            continue;
        rewrite.remove(begin);
        if (end)
            rewrite.remove(*end);
    }
    return rewrite.result();
}

Ways onlineDdl(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& line : incident.lines)
        if (line.statement.keyword() == "alter" && sql::ddlOption(line.step->sql, "LOCK").empty() &&
            sql::ddlOption(line.step->sql, "ALGORITHM").empty())
            rewrite.replace(line, sql::withDdlOptions(line.step->sql, {"LOCK=NONE"}));
    return rewrite.result();
}

} // namespace lockscope::advice
