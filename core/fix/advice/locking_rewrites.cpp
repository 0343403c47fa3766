#include "core/fix/advice/rewrites.h"
#include "core/sql/fingerprint.h"
#include "core/sql/literal.h"

namespace lockscope::advice {
namespace {

std::string forUpdate(const sql::Statement& read, std::string_view option = {})
{
    return fmt::format("{} FOR UPDATE{}", read.with(read.lockClause, ""), option);
}

Ways lockWithFirstRead(const Case& incident)
{
    Rewrite rewrite(incident);
    const auto changes = reachOf(incident.scenario, incident.catalog);
    for (const auto& session : incident.writers()) {
        const auto work = incident.workOf(session);
        bool needsTransaction = false;
        for (const auto* line : work) {
            const auto& read = line->statement;
            const bool written = std::ranges::any_of(read.tables, [&](const sql::RowSource& each) {
                const auto use = changes.tables.find(each.name);
                return use != changes.tables.end() && use->second.writes() &&
                       (incident.replay.deadlocks.empty() || has(incident.contestedTables, each.name));
            });
            const bool feedsInsert = line->culprit && read.inserts() && read.insertRows.empty() && !read.upsert;
            const bool decides = read.verb == sql::Verb::Select && !read.nested &&
                                 incident.after(*line, [](const Line& later) { return later.statement.writes(); });
            if (line->table && written && read.readLock != sql::ReadLock::Exclusive && (decides || feedsInsert)) {
                rewrite.replace(*line, forUpdate(read));
                needsTransaction |= decides && !line->inTransaction;
            }
        }
        if (needsTransaction && std::ranges::none_of(work, &Line::inTransaction)) {
            rewrite.insertBefore(*work.front(), "BEGIN");
            rewrite.insertAfter(*work.back(), "COMMIT");
        }
    }
    return rewrite.result();
}

bool isSetUp(const Case& incident, const Lock& lock)
{
    return std::ranges::any_of(incident.replay.frame(0)->strips, [&](const auto& strip) {
        return strip->table == lock.table && strip->index == lock.index &&
               (!strip->reachesEnd ||
                findIf(strip->records, [&](const IndexRecord& each) { return couldBe(lock.key, each.key); }));
    });
}

std::string lockingReadOfOne(const std::string& table, const Strings& columns, const Strings& values)
{
    Strings terms;
    for (const auto& value : values)
        terms.push_back(fmt::format("{} = {}", sql::writeName(columns[terms.size()]), value));
    return fmt::format("SELECT {} FROM {} WHERE {} FOR UPDATE", nameList(columns), sql::writeName(table),
                       join(terms, " AND "));
}

std::string lockingRead(const Table& table, std::vector<Strings> keys)
{
    std::ranges::sort(keys, comesFirst);
    const auto columns = table.clustered()->columns();
    const auto tuple = [&](const std::string& items) {
        return columns.size() > 1 ? fmt::format("({})", items) : items;
    };
    if (keys.size() == 1)
        return lockingReadOfOne(table.name, columns, keys.front());
    const auto& index = table.clustered()->name;
    // On a small table the server would scan it all, and the proof would rest on locks that a large one does not get.
    return fmt::format("SELECT * FROM {1} FORCE INDEX ({2}) WHERE {3} IN ({4}) ORDER BY {0} FOR UPDATE",
                       nameList(columns), sql::writeName(table.name),
                       index == "PRIMARY" ? index : sql::writeName(index), tuple(nameList(columns)),
                       join(mapped(keys, [&](const Strings& key) { return tuple(join(key, ", ")); }), ", "));
}

/// Whether the transaction's own statements have the key, so that the application knows it.
bool isNamedIn(const TransactionLines& transaction, const Lock& lock)
{
    return std::ranges::all_of(lock.key.fields, [&](const Value& field) {
        return std::ranges::any_of(transaction.body, [&](const Line* line) {
            return std::ranges::any_of(sql::literalsOf(line->statement), [&](const sql::Literal& literal) {
                const auto text = line->statement.at(literal.span);
                return sameName(sql::constantValue(text), field.value_or("")) ||
                       (field && field->starts_with("0x") && contains(lower(text), lower(field->substr(2))));
            });
        });
    });
}

/// The rows are those that the server showed the transaction to lock, as far as it has their keys.
Ways lockRowsFirst(const Case& incident, const Strings& tables)
{
    constexpr std::size_t mostKeys = 200;
    Rewrite rewrite(incident);
    for (const auto& transaction : incident.transactions()) {
        std::map<std::string, std::vector<Strings>> keys;
        for (const auto* line : transaction.body)
            for (const auto& lock : line->locked)
                if (has(tables, lock.table) && incident.catalog.table(lock.table)->clustered() && !lock.key.cut &&
                    keys[lock.table].size() <= mostKeys && isSetUp(incident, lock) && isNamedIn(transaction, lock))
                    addOnce(keys[lock.table], sql::writeKey(lock.key, fieldsOf(lock, incident.catalog)));
        std::erase_if(keys, [](const auto& entry) { return entry.second.empty(); });
        if (std::ranges::any_of(keys, [](const auto& entry) { return entry.second.size() > mostKeys; }))
            return {};
        const auto* first = findIf(transaction.body,
                                   [&](const Line* line) { return reachOf(*line->step, incident.catalog).locksRows; });
        if (keys.empty() || !first)
            continue;
        // A step that asks for the count of the one before must not get that of a new one.
        while (first != transaction.body.data() && (*first)->step->usesResultVariables())
            --first;
        if (!(*first)->inTransaction) {
            rewrite.insertBefore(**first, "BEGIN");
            rewrite.insertAfter(**first, "COMMIT");
        }
        for (const auto& [table, rows] : keys)
            rewrite.insertBefore(**first, lockingRead(*incident.catalog.table(table), rows));
    }
    return rewrite.result();
}

/// The statements that lock the parents of all child rows that the statement touches; none if it does not tell them.
Strings parentLocks(const Line& child, const ForeignKey& key)
{
    const auto& statement = child.statement;
    const auto tuple = [&](const std::string& items) {
        return key.columns.size() > 1 ? fmt::format("({})", items) : items;
    };
    const auto lockAll = [&](const std::string& list) {
        return fmt::format("SELECT {0} FROM {1} WHERE {2} IN ({3}) ORDER BY {0} FOR UPDATE",
                           nameList(key.parentColumns), sql::writeName(key.parent), tuple(nameList(key.parentColumns)),
                           list);
    };
    std::vector<Strings> parents;
    for (std::size_t row = 0; row < std::max<std::size_t>(statement.insertRows.size(), 1); ++row) {
        Strings values;
        for (const auto& column : key.columns) {
            const auto* assigned = statement.inserts() ? nullptr : statement.assignment(column);
            if (const auto value = assigned              ? assigned->value
                                   : statement.inserts() ? insertedValue(statement, *child.table, column, row)
                                                         : statement.equality(column))
                values.push_back(*value);
        }
        if (values.size() == key.columns.size())
            addOnce(parents, values);
    }
    if (parents.size() > 1)
        return {lockAll(join(mapped(parents, [&](const Strings& values) { return tuple(join(values, ", ")); }), ", "))};
    if (parents.size() == 1)
        return {lockingReadOfOne(key.parent, key.parentColumns, parents.front())};
    if (!statement.simple() || statement.where.empty())
        return {};
    const auto& alias = statement.tables.front().alias;
    return {fmt::format("SELECT DISTINCT {} INTO @parents... FROM {}{} WHERE {}", nameList(key.columns),
                        sql::writeName(child.table->name), alias.empty() ? "" : " " + sql::writeName(alias),
                        statement.at(statement.where)),
            lockAll("@parents...")};
}

} // namespace

Ways lockUpFront(const Case& incident)
{
    return lockWithFirstRead(incident);
}

Ways lockAllRowsFirst(const Case& incident)
{
    return alternatives({lockRowsFirst(incident, incident.contestedTables),
                         lockRowsFirst(incident, mapped(incident.catalog.tables, &Table::name))});
}

Ways lockParentFirst(const Case& incident)
{
    Rewrite rewrite(incident);
    std::map<std::string, Strings> locked;
    auto parents = incident.contestedTables;
    for (const auto& table : incident.catalog.tables)
        for (const auto& key : table.foreignKeys)
            if (key.cascades && has(incident.contestedTables, table.name))
                parents.push_back(key.parent);
    for (const auto& child : incident.lines) {
        if (child.statement.endsTransaction())
            locked.erase(child.step->session);
        for (const auto& key : child.table&& child.inTransaction&& child.statement.locksRows()
                                   ? child.table->foreignKeys
                                   : std::vector<ForeignKey>()) {
            const auto locks = parentLocks(child, key);
            if (!locks.empty() && has(parents, key.parent) && !has(locked[child.step->session], locks.front())) {
                for (const auto& lock : locks)
                    rewrite.insertBefore(child, lock, child.step->condition);
                locked[child.step->session].push_back(locks.front());
            }
        }
    }
    return rewrite.result();
}

Ways skipLocked(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& line : incident.lines) {
        const auto& read = line.statement;
        // It is for a read that takes any one of several rows. A row that is named by its key would just be missing.
        const bool takesAny =
            line.table && read.simple() && !read.limit.empty() && !namesOneRow(read, *line.table) &&
            findIf(incident.lines, [&](const Line& same) {
                // A victim never came to its claim, but runs the same code as one that did.
                return sql::fingerprint(same.step->sql) == sql::fingerprint(read.text) &&
                       incident.after(same, [&](const Line& later) { return claims(later.statement, read); });
            });
        if (line.culprit && takesAny && read.verb == sql::Verb::Select && read.readLock == sql::ReadLock::Exclusive &&
            !read.skipsLocks)
            rewrite.replace(line, forUpdate(read, " SKIP LOCKED"));
    }
    return rewrite.result();
}

} // namespace lockscope::advice
