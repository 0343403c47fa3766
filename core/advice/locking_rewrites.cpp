#include "core/advice/rewrites.h"

namespace lockscope::advice {
namespace {

bool comesFirst(const Strings& a, const Strings& b)
{
    const auto keyOf = [](const Strings& literals) {
        return Key{mapped(literals, [](const std::string& each) { return Value(sql::constantValue(each)); })};
    };
    return compareKeys(keyOf(a), keyOf(b), {}) < 0;
}

/// The table, and the values by which the statement names its rows.
Strings placeOf(const Line& line)
{
    Strings place{line.table->name};
    auto values = primaryKeyValues(line.statement, *line.table);
    if (values.empty())
        values = line.statement.insertRows.empty() ? mapped(line.statement.conditions, &sql::Condition::value)
                                                   : line.statement.insertRows.front();
    place.insert(place.end(), values.begin(), values.end());
    return place;
}

bool standsAlone(const Line* line)
{
    return line->table && line->inTransaction && line->statement.locksRows() && line->step->condition.empty() &&
           sql::variablesIn(line->step->sql).empty();
}

std::string withSortedRows(const sql::Statement& insert)
{
    auto rows = insert.insertRows;
    std::ranges::stable_sort(rows, comesFirst);
    if (insert.rows.empty() || rows == insert.insertRows)
        return insert.text;
    return insert.with(
        insert.rows, join(mapped(rows, [](const Strings& row) { return fmt::format("({})", join(row, ", ")); }), ", "));
}

std::string forUpdate(const sql::Statement& read, std::string_view option = {})
{
    return fmt::format("{} FOR UPDATE{}", read.with(read.lockClause, ""), option);
}

Ways lockWithFirstRead(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& session : incident.writers()) {
        const auto work = incident.workOf(session);
        bool needsTransaction = false;
        for (const auto* line : work) {
            const auto& read = line->statement;
            if (read.verb == sql::Verb::Select && line->table && read.readLock != sql::ReadLock::Exclusive &&
                incident.after(*line, [](const Line& later) { return later.statement.writes(); })) {
                rewrite.replace(*line, forUpdate(read));
                needsTransaction |= !line->inTransaction;
            }
        }
        if (needsTransaction && std::ranges::none_of(work, &Line::inTransaction)) {
            rewrite.insertBefore(*work.front(), "BEGIN");
            rewrite.insertAfter(*work.back(), "COMMIT");
        }
    }
    return rewrite.result();
}

Ways lockKnownRowsFirst(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& first : incident.lines) {
        const auto* previous = incident.before(
            first, [](const Line& each) { return each.statement.locksRows() || each.statement.endsTransaction(); });
        if (!first.inTransaction || !first.statement.locksRows() ||
            (previous && !previous->statement.endsTransaction()))
            continue;
        std::map<std::string, std::vector<Strings>> keys;
        for (const auto* line = &first; line && !line->statement.endsTransaction();
             line = incident.after(*line, [](const Line&) { return true; }))
            if (const auto key = line->table && line->statement.locksRows()
                                     ? primaryKeyValues(line->statement, *line->table)
                                     : Strings();
                !key.empty() && std::ranges::all_of(key, sql::isConstant))
                addOnce(keys[line->table->name], key);
        for (auto& [table, rows] : keys) {
            std::ranges::sort(rows, comesFirst);
            const auto columns = incident.catalog.table(table)->clustered()->columns();
            const auto tuple = [&](const std::string& items) {
                return columns.size() > 1 ? fmt::format("({})", items) : items;
            };
            rewrite.insertBefore(
                first,
                fmt::format("SELECT {0} FROM {1} WHERE {2} IN ({3}) ORDER BY {0} FOR UPDATE", nameList(columns),
                            sql::writeName(table), tuple(nameList(columns)),
                            join(mapped(rows, [&](const Strings& row) { return tuple(join(row, ", ")); }), ", ")));
        }
    }
    return rewrite.result();
}

/// How the statement names the parent of the child rows that it touches; empty if it does not.
Strings parentTerms(const Line& child, const ForeignKey& key)
{
    Strings terms;
    for (std::size_t i = 0; i < key.columns.size(); ++i) {
        const auto* assigned = child.statement.inserts() ? nullptr : child.statement.assignment(key.columns[i]);
        auto value = assigned                    ? assigned->value
                     : child.statement.inserts() ? insertedValue(child.statement, *child.table, key.columns[i])
                                                 : child.statement.equality(key.columns[i]);
        if (!value && child.statement.simple() && !child.statement.where.empty())
            value = fmt::format("(SELECT MIN({}) FROM {} WHERE {})", sql::writeName(key.columns[i]),
                                sql::writeName(child.table->name), child.statement.at(child.statement.where));
        if (!value)
            return {};
        terms.push_back(fmt::format("{} = {}", sql::writeName(key.parentColumns[i]), *value));
    }
    return terms;
}

} // namespace

Ways sortWrites(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& session : incident.writers()) {
        const auto work = incident.of(session);
        for (auto first = work.begin(); first != work.end();) {
            const auto last = standsAlone(*first) ? std::find_if_not(first, work.end(), standsAlone) : first + 1;
            std::vector<const Line*> sorted(first, last);
            std::ranges::stable_sort(sorted,
                                     [](const Line* a, const Line* b) { return comesFirst(placeOf(*a), placeOf(*b)); });
            for (const auto* line : sorted)
                rewrite.replace(**first++, withSortedRows(line->statement));
        }
    }
    return rewrite.result();
}

Ways lockUpFront(const Case& incident)
{
    return alternatives({lockWithFirstRead(incident), lockKnownRowsFirst(incident)});
}

Ways lockParentFirst(const Case& incident)
{
    Rewrite rewrite(incident);
    std::map<std::string, Strings> locked;
    for (const auto& child : incident.lines) {
        if (child.statement.endsTransaction())
            locked.erase(child.step->session);
        for (const auto& key : child.table&& child.inTransaction&& child.statement.locksRows()
                                   ? child.table->foreignKeys
                                   : std::vector<ForeignKey>()) {
            const auto terms = parentTerms(child, key);
            const auto lock = fmt::format("SELECT {} FROM {} WHERE {} FOR UPDATE", nameList(key.parentColumns),
                                          sql::writeName(key.parent), join(terms, " AND "));
            if (!terms.empty() && !has(locked[child.step->session], lock)) {
                rewrite.insertBefore(child, lock, child.step->condition);
                locked[child.step->session].push_back(lock);
            }
        }
    }
    return rewrite.result();
}

Ways skipLocked(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& line : incident.lines)
        if (line.culprit && line.statement.verb == sql::Verb::Select &&
            line.statement.readLock == sql::ReadLock::Exclusive && !line.statement.skipsLocks)
            rewrite.replace(line, forUpdate(line.statement, " SKIP LOCKED"));
    return rewrite.result();
}

} // namespace lockscope::advice
