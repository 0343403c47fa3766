#include "core/fix/advice/rewrites.h"
#include "core/sql/binding.h"
#include "core/sql/literal.h"
#include <set>

namespace lockscope::advice {
namespace {

bool isPlainInsert(const Line& line)
{
    return line.table && line.statement.verb == sql::Verb::Insert && !line.statement.upsert && !line.statement.nested;
}

bool isUpdateOf(const Line& line, const Table* table)
{
    return line.table == table && line.statement.verb == sql::Verb::Update && line.statement.simple();
}

/// The read by which the session looked for the row that it then inserts.
const Line* lookBefore(const Case& incident, const Line& insert)
{
    return !isPlainInsert(insert) ? nullptr : incident.before(insert, [&](const Line& read) {
        const auto columns = read.table == insert.table && read.statement.verb == sql::Verb::Select
                                 ? equalityColumns(read.statement, *read.table)
                                 : Strings();
        return !columns.empty() && std::ranges::all_of(columns, [&](const std::string& column) {
            return insertedValue(insert.statement, *insert.table, column).has_value();
        });
    });
}

/// A guessed read does not show that its columns are meant to be unique, unless the reported inserts collide on an
/// index of just those.
bool impliesUniqueKey(const Case& incident, const Line& look, const Strings& columns)
{
    if (provenanceOf(look.step->note) != Provenance::Guessed)
        return true;
    std::multiset<Strings> keys;
    for (const auto& line : incident.lines)
        if (isPlainInsert(line) && line.table == look.table && provenanceOf(line.step->note) != Provenance::Guessed)
            keys.insert(mapped(columns, [&](const std::string& column) {
                return insertedValue(line.statement, *line.table, column).value_or("");
            }));
    return std::ranges::adjacent_find(keys) != keys.end() && has(mapped(look.table->indexes, &Index::columns), columns);
}

/// Gives false if the table lacks the key, and nothing implies it.
bool ensureUniqueKey(const Case& incident, Rewrite& rewrite, const Line& look)
{
    const auto& table = *look.table;
    const auto columns = equalityColumns(look.statement, table);
    if (findIf(table.indexes, [&](const Index& index) {
            return index.unique && std::ranges::is_permutation(index.columns(), columns);
        }))
        return true;
    // A read with a range or an IS NULL allows several rows with those values, which a unique key would refuse.
    if (columns.size() < look.statement.conditions.size() || !impliesUniqueKey(incident, look, columns))
        return false;
    rewrite.addSetup(fmt::format("ALTER TABLE {} ADD UNIQUE KEY {} ({})", sql::writeName(table.name),
                                 sql::writeName(firstCharacters("one_per_" + join(columns, "_"), 64)),
                                 nameList(columns)));
    return true;
}

std::string withIgnore(const sql::Statement& insert)
{
    return insert.ignore ? insert.text : insert.with(insert.verbSpan, "INSERT IGNORE");
}

/// The read that filled the variables from which the update computes its values.
const Line* sourceOf(const Case& incident, const Line& update)
{
    const auto used = sql::variablesIn(join(mapped(update.statement.assignments, &sql::Assignment::value), ","));
    return !isUpdateOf(update, update.table) || !update.table
               ? nullptr
               : incident.before(update, [&](const Line& read) {
                     return read.table == update.table &&
                            std::ranges::find_first_of(read.statement.into, used) != read.statement.into.end();
                 });
}

std::string withColumnsForVariables(const std::string& text, const Line& read)
{
    return sql::withVariablesFilled(text, [&](const std::string& variable) {
        const auto* column = columnBehind(read.statement, variable, *read.table);
        return column ? std::optional(sql::writeName(column->name)) : std::nullopt;
    });
}

/// Only its assignments change. In WHERE, a variable says which row is meant.
std::string computedInPlace(const sql::Statement& update, const Line& read)
{
    return update.withParts([&](const sql::Expression& part) {
        const bool assigns =
            findIf(update.tree->assignments, [&](const sql::Expression& each) { return &each == &part; });
        return assigns ? std::optional(withColumnsForVariables(update.at(part.span), read)) : std::nullopt;
    });
}

/// Whether the update does no more than name the row that was looked for. An upsert has no place for other conditions.
bool onlyNamesRowOf(const sql::Statement& update, const Line& look)
{
    return std::ranges::all_of(update.conditions, [&](const sql::Condition& each) {
        const auto* read = columnBehind(look.statement, lower(each.value), *look.table);
        return each.op == "=" && (containsName(equalityColumns(look.statement, *look.table), each.column) ||
                                  (read && sameName(read->name, each.column)));
    });
}

void computeInPlace(const Case& incident, Rewrite& rewrite)
{
    for (const auto& update : incident.lines)
        if (const auto* read = sourceOf(incident, update))
            rewrite.replace(update, computedInPlace(update.statement, *read));
}

Ways ignoreAndLookAgain(const Case& incident, bool inPlace)
{
    Rewrite rewrite(incident);
    for (const auto& insert : incident.lines) {
        const auto* look = lookBefore(incident, insert);
        if (!look)
            continue;
        if (!ensureUniqueKey(incident, rewrite, *look))
            return {};
        rewrite.replace(insert, withIgnore(insert.statement));
        // In a transaction a plain read would show the old snapshot again.
        const bool needsLock = insert.inTransaction && look->statement.readLock == sql::ReadLock::None;
        if (!insert.statement.ignore)
            rewrite.insertAfter(insert, look->step->sql + (needsLock ? " LOCK IN SHARE MODE" : ""),
                                insert.step->condition == "@affected = 0"
                                    ? insert.step->condition
                                    : both(insert.step->condition, "@affected = 0"));
    }
    if (inPlace && !rewrite.result().empty())
        computeInPlace(incident, rewrite);
    return rewrite.result();
}

} // namespace

Ways uniqueKeyAndInsertIgnore(const Case& incident)
{
    // With the row in place, a third request would lose an update, although the scenario's two do not.
    return alternatives({ignoreAndLookAgain(incident, true), ignoreAndLookAgain(incident, false)});
}

Ways findOrCreateByUniqueKey(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& insert : incident.lines) {
        const auto* look = lookBefore(incident, insert);
        if (!look || look->statement.readLock == sql::ReadLock::None || insert.step->condition.empty() ||
            insert.statement.ignore)
            continue;
        if (!ensureUniqueKey(incident, rewrite, *look))
            return {};
        // The row is locked only once it is known to exist, so no gap ever is.
        rewrite.replace(*look, look->statement.with(look->statement.lockClause, ""));
        rewrite.insertAfter(*look, look->step->sql, both(look->step->condition, "@affected > 0"));
        const auto column = sql::writeName(equalityColumns(look->statement, *look->table).front());
        rewrite.replace(insert, fmt::format("{0} ON DUPLICATE KEY UPDATE {1} = {1}", insert.step->sql, column));
        rewrite.insertAfter(insert, look->step->sql,
                            contains(insert.step->condition, "@affected = 0")
                                ? insert.step->condition
                                : both(insert.step->condition, "@affected = 0"));
    }
    return rewrite.result();
}

Ways upsert(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& insert : incident.lines) {
        const auto* look = lookBefore(incident, insert);
        if (!isPlainInsert(insert) || (!look && !insert.culprit))
            continue;
        const auto* update =
            look ? incident.after(*look,
                                  [&](const Line& each) {
                                      return isUpdateOf(each, insert.table) && !each.step->condition.empty();
                                  })
                 : nullptr;
        if (update && !onlyNamesRowOf(update->statement, *look))
            return {};
        // An assignment that changes nothing still takes the exclusive lock.
        Strings assignments{fmt::format("{0} = {0}", sql::writeName(insert.table->columns.front().name))};
        if (update) {
            assignments = mapped(update->statement.assignments, [&](const sql::Assignment& each) {
                return fmt::format("{} = {}", sql::writeName(each.column), withColumnsForVariables(each.value, *look));
            });
            rewrite.remove(*update);
        }
        if (look) {
            if (!ensureUniqueKey(incident, rewrite, *look))
                return {};
            const auto stillNeeded = [&](const Line& later) {
                const auto used = sql::variablesIn(&later == update    ? join(assignments, ",")
                                                   : &later == &insert ? later.step->sql
                                                                       : later.step->condition + " " + later.step->sql);
                return std::ranges::find_first_of(used, look->statement.into) != used.end();
            };
            if (!incident.after(*look, stillNeeded))
                rewrite.remove(*look);
        }
        rewrite.replace(insert,
                        insert.statement.with(insert.statement.ignoreSpan, "") + " ON DUPLICATE KEY UPDATE " +
                            join(assignments, ", "),
                        look ? "" : insert.step->condition);
    }
    return rewrite.result();
}

Ways insertIgnore(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& line : incident.lines)
        if (line.culprit && isPlainInsert(line))
            rewrite.replace(line, withIgnore(line.statement));
    return rewrite.result();
}

Ways updateInPlace(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& update : incident.lines) {
        const auto* read = sourceOf(incident, update);
        if (!read)
            continue;
        // What was read is still outdated, so nothing else may go by it.
        const auto usesOldValue = [&](const std::string& code) {
            return std::ranges::any_of(sql::variablesIn(code), [&](const std::string& variable) {
                const auto* column = columnBehind(read->statement, variable, *read->table);
                return column && update.statement.assignment(column->name);
            });
        };
        const auto* reread =
            incident.after(update, [&](const Line& each) { return each.statement.into == read->statement.into; });
        if (incident.after(*read, [&](const Line& each) {
                return &each != &update && (!reread || each.position < reread->position) &&
                       usesOldValue(each.step->condition + " " + each.step->sql);
            }))
            return {};
        const auto computed = computedInPlace(update.statement, *read);
        const auto& guard = update.step->condition;
        if (usesOldValue(guard) && usesResultVariables(guard))
            return {};
        if (usesOldValue(guard))
            rewrite.replace(update, withTerms(sql::analyze(computed), {}, {withColumnsForVariables(guard, *read)}), "");
        else
            rewrite.replace(update, computed);
    }
    return rewrite.result();
}

Ways checkVersionAndRetry(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& update : incident.lines) {
        const auto* read = sourceOf(incident, update);
        Strings unchanged;
        for (const auto& variable : read ? read->statement.into : Strings())
            if (const auto* column = columnBehind(read->statement, variable, *read->table);
                // A client gets a FLOAT rounded, so what it sends back never equals it.
                column && update.statement.assignment(column->name) && column->type != ColumnType::Float)
                unchanged.push_back(
                    fmt::format("{} {} {}", sql::writeName(column->name), column->nullable ? "<=>" : "=", variable));
        const auto& condition = update.step->condition;
        if (unchanged.empty() || usesResultVariables(condition))
            continue;
        const auto guarded = withTerms(update.statement, {}, unchanged);
        rewrite.replace(update, guarded);
        // In a transaction only a locking read sees the new value, and after it the write cannot miss.
        const auto retries = update.inTransaction ? 1 : incident.writers().size() - 1;
        for (std::size_t i = 0; i < retries; ++i) {
            rewrite.insertAfter(update,
                                fmt::format("SET @retry = ({})",
                                            both(i == 0 ? condition : both("@retry", condition), "@affected = 0")));
            rewrite.insertAfter(update,
                                update.inTransaction
                                    ? read->statement.with(read->statement.lockClause, "") + " FOR UPDATE"
                                    : read->step->sql,
                                "@retry");
            rewrite.insertAfter(update, guarded, both("@retry", condition));
        }
    }
    return rewrite.result();
}

Ways foldUpdateIntoInsert(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& insert : incident.lines) {
        if (!isPlainInsert(insert) || insert.statement.ignore || insert.statement.insertRows.size() != 1 ||
            !insert.table->clustered())
            continue;
        const auto& table = *insert.table;
        const auto key = mapped(table.clustered()->columns(), [&](const std::string& column) {
            return insertedValue(insert.statement, table, column).value_or("LAST_INSERT_ID()");
        });
        const auto* update = incident.after(insert, [&](const Line& each) {
            return isUpdateOf(each, &table) && each.step->condition == insert.step->condition &&
                   each.statement.conditions.size() == key.size() &&
                   std::ranges::equal(primaryKeyValues(each.statement, table), key, sameName);
        });
        auto columns = sql::columnsFilledBy(insert.statement, table);
        auto values = insert.statement.insertRows.front();
        if (!update || columns.size() != values.size())
            continue;
        for (const auto& assignment : update->statement.assignments) {
            const auto value =
                sql::withParts(assignment.value, [&](const sql::Expression& part, const sql::Statement&) {
                    const auto inserted = part.kind == sql::Expression::Kind::Column
                                              ? insertedValue(insert.statement, table, part.name)
                                              : std::nullopt;
                    return inserted ? std::optional(sql::asOperand(*inserted)) : std::nullopt;
                });
            const auto at = static_cast<std::size_t>(
                std::ranges::find_if(columns,
                                     [&](const std::string& column) { return sameName(column, assignment.column); }) -
                columns.begin());
            if (at == columns.size())
                columns.push_back(assignment.column);
            values.resize(columns.size());
            values[at] = value;
        }
        rewrite.replace(
            insert, fmt::format("INSERT INTO {}{} VALUES ({})", sql::writeName(table.name),
                                insert.statement.insertColumns.empty() ? "" : fmt::format(" ({})", nameList(columns)),
                                join(values, ", ")));
        rewrite.remove(*update);
    }
    return rewrite.result();
}

} // namespace lockscope::advice
