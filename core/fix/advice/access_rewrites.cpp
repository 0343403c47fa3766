#include "core/fix/advice/rewrites.h"
#include "core/sql/literal.h"

namespace lockscope::advice {
namespace {

/// The culprits that search one table by something other than its primary key.
std::vector<const Line*> searches(const Case& incident)
{
    std::vector<const Line*> found;
    for (const auto& line : incident.lines)
        if (line.culprit && line.table && line.statement.simple() && line.statement.locksRows() &&
            !line.statement.inserts() && primaryKeyValues(line.statement, *line.table).empty())
            found.push_back(&line);
    return found;
}

std::string newIndex(const Table& table, const Strings& columns)
{
    auto name = std::string(firstCharacters("by_" + join(columns, "_"), 56));
    while (table.index(name))
        name += "_2";
    return fmt::format("ALTER TABLE {} ADD INDEX {} ({})", sql::writeName(table.name), sql::writeName(name),
                       indexParts(table, columns));
}

bool hasIndexOn(const Table& table, const Strings& columns)
{
    return has(mapped(table.indexes, &Index::columns), columns);
}

const Line* earlierRead(const Case& incident, const Line& write)
{
    return incident.before(write, [&](const Line& each) {
        return each.table == write.table && each.statement.verb == sql::Verb::Select && each.statement.simple();
    });
}

std::string readOf(const Line& write, const std::string& items, const std::string& variables)
{
    const auto& statement = write.statement;
    const auto& alias = statement.tables.front().alias;
    return fmt::format("SELECT {} INTO {} FROM {}{}{}", items, variables, sql::writeName(write.table->name),
                       alias.empty() ? "" : " " + sql::writeName(alias),
                       statement.where.empty() ? "" : " WHERE " + statement.at(statement.where));
}

/// The session has read the key already.
void useKeyAlreadyRead(const Case& incident, const Line& write, Rewrite& rewrite)
{
    const auto* read = earlierRead(incident, write);
    Strings terms;
    for (const auto& column : write.table->clustered()->columns())
        for (const auto& variable : read ? read->statement.into : Strings())
            if (columnBehind(read->statement, variable, *write.table) == write.table->column(column))
                terms.push_back(fmt::format("{} = {}", sql::writeName(column), variable));
    if (terms.size() == write.table->clustered()->parts.size())
        rewrite.replace(write, withTerms(write.statement, terms, {}));
}

void readOneKey(const Case& /*incident*/, const Line& write, Rewrite& rewrite)
{
    // One key stands for all of its rows only if it can change no more than one.
    if (write.statement.at(write.statement.limit) != "1" && !namesOneRow(write.statement, *write.table))
        return;
    const auto columns = write.table->clustered()->columns();
    Strings variables;
    Strings terms;
    for (const auto& column : columns) {
        variables.push_back(columns.size() == 1 ? "@found_key" : fmt::format("@found_key_{}", variables.size() + 1));
        if (!write.statement.equality(column))
            terms.push_back(fmt::format("{} = {}", sql::writeName(column), variables.back()));
    }
    const auto order = write.statement.at(write.statement.orderBy);
    rewrite.insertBefore(write,
                         readOf(write, nameList(columns), join(variables, ", ")) +
                             (order.empty() ? "" : " ORDER BY " + order) + " LIMIT 1",
                         write.step->condition);
    rewrite.replace(write, withTerms(write.statement, terms, {}),
                    both(write.step->condition, write.statement.changes() ? "@affected > 0" : ""));
}

/// The application reads the keys of all rows that match, and names them.
void readKeyList(const Case& /*incident*/, const Line& write, Rewrite& rewrite)
{
    const auto& statement = write.statement;
    const auto& key = *write.table->clustered();
    const auto columns = nameList(key.columns());
    auto changed = sql::analyze(withTerms(
        statement, {fmt::format("{} IN (@keys...)", key.parts.size() > 1 ? "(" + columns + ")" : columns)}, {}));
    // The old condition stays as a guard, and its index must not be chosen again.
    if (const auto hint = changed.tables.front().end; changed.verb == sql::Verb::Update && !changed.hinted)
        changed.text =
            changed.with({hint, hint},
                         fmt::format(" FORCE INDEX ({})", key.name == "PRIMARY" ? key.name : sql::writeName(key.name)));
    auto read = readOf(write, columns, "@keys...");
    for (const auto& [keyword, clause] : {std::pair(" ORDER BY ", statement.orderBy), {" LIMIT ", statement.limit}})
        read += clause.empty() ? "" : keyword + statement.at(clause);
    rewrite.insertBefore(write, read, write.step->condition);
    rewrite.replace(write, changed.text, both(write.step->condition, "@affected > 0"));
}

Ways narrow(const Case& incident, bool withIndex)
{
    Rewrite rewrite(incident);
    for (const auto* write : searches(incident)) {
        const auto* read = earlierRead(incident, *write);
        const auto own = equalityColumns(write->statement, *write->table);
        const auto columns = read ? equalityColumns(read->statement, *write->table) : Strings();
        Strings terms;
        for (const auto& column : columns)
            if (!has(own, column))
                terms.push_back(fmt::format("{} = {}", sql::writeName(column), *read->statement.equality(column)));
        if (terms.empty())
            continue;
        rewrite.replace(*write, withTerms(write->statement, {}, terms));
        auto indexed = columns;
        for (const auto& column : own)
            addOnce(indexed, column);
        if (withIndex && !hasIndexOn(*write->table, indexed))
            rewrite.addSetup(newIndex(*write->table, indexed));
    }
    return rewrite.result();
}

} // namespace

Ways matchColumnType(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& line : incident.lines) {
        if (const auto* condition = line.table ? mismatchedCondition(line.statement, *line.table) : nullptr) {
            const auto asText =
                sql::withParts(condition->text, [](const sql::Expression& part, const sql::Statement& query) {
                    const auto text = query.at(part.span);
                    return part.kind == sql::Expression::Kind::Literal && looksNumeric(text)
                               ? std::optional(sql::quoteString(text))
                               : std::nullopt;
                });
            const auto at = line.statement.text.find(condition->text, line.statement.where.begin);
            rewrite.replace(line, line.statement.with({at, at + condition->text.size()}, asText));
        }
    }
    return rewrite.result();
}

Ways compareBareColumn(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto* line : searches(incident))
        if (auto bare = withBareColumns(line->statement, *line->table); !bare.empty())
            rewrite.replace(*line, std::move(bare));
    return rewrite.result();
}

Ways changeByPrimaryKey(const Case& incident)
{
    const auto apply = [&](void (*change)(const Case&, const Line&, Rewrite&)) {
        Rewrite rewrite(incident);
        for (const auto* line : searches(incident))
            if ((line->statement.changes() ||
                 (change == readOneKey && !line->statement.limit.empty() && !line->statement.skipsLocks)) &&
                line->table->clustered() && !usesResultVariables(line->step->condition))
                change(incident, *line, rewrite);
        return rewrite.result();
    };
    return alternatives({apply(useKeyAlreadyRead), apply(readOneKey), apply(readKeyList)});
}

Ways addPartitionKey(const Case& incident)
{
    Rewrite rewrite(incident);
    const auto start = incident.replay.frame(0);
    for (const auto* line : searches(incident)) {
        const auto& table = *line->table;
        const auto* data = findIf(start->data, [&](const auto& each) { return each->table == table.name; });
        const auto valueOf = [&](const Row& row, const std::string& column) {
            return row.at(static_cast<std::size_t>(table.column(column) - table.columns.data()));
        };
        const auto* row = !data ? nullptr : findIf((*data)->content.rows, [&](const Row& each) {
            return std::ranges::all_of(equalityColumns(line->statement, table), [&](const std::string& column) {
                return valueOf(each, column) == sql::constantValue(*line->statement.equality(column));
            });
        });
        if (row && !table.partitionColumns.empty())
            rewrite.replace(
                *line, withTerms(line->statement, {}, mapped(table.partitionColumns, [&](const std::string& column) {
                                     return fmt::format("{} = {}", sql::writeName(column),
                                                        sql::writeLiteral(valueOf(*row, column), table.column(column)));
                                 })));
    }
    return rewrite.result();
}

Ways addIndex(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto* line : searches(incident)) {
        auto columns = equalityColumns(line->statement, *line->table);
        // An index serves one range, after the equalities.
        if (const auto* range =
                findIf(line->statement.conditions,
                       [&](const sql::Condition& each) { return each.op != "=" && line->table->column(each.column); });
            range && columns.size() < 2)
            addOnce(columns, line->table->column(range->column)->name);
        if (!columns.empty() && !hasIndexOn(*line->table, columns))
            rewrite.addSetup(newIndex(*line->table, columns));
    }
    return rewrite.result();
}

Ways pinIndex(const Case& incident)
{
    Rewrite rewrite(incident);
    Strings contested;
    for (const auto& deadlock : incident.replay.deadlocks)
        for (const auto& member : deadlock.transactions)
            contested.push_back(member.waits ? member.waits->index : "");
    for (const auto* line : searches(incident)) {
        const auto& statement = line->statement;
        const auto* index = findIf(line->table->indexes, [&](const Index& each) {
            return !has(contested, each.name) && statement.equality(each.parts.front().column);
        });
        if (const auto at = statement.tables.front().end;
            index && !statement.hinted && statement.verb != sql::Verb::Delete)
            rewrite.replace(*line,
                            statement.with({at, at}, fmt::format(" FORCE INDEX ({})", sql::writeName(index->name))));
    }
    return rewrite.result();
}

Ways narrowCondition(const Case& incident)
{
    return narrow(incident, false);
}

Ways narrowConditionWithIndex(const Case& incident)
{
    return narrow(incident, true);
}

} // namespace lockscope::advice
