#include "core/fix/advice/rewrites.h"

#include "core/sql/column_uses.h"
#include "core/sql/fingerprint.h"
#include "core/sql/program.h"

namespace lockscope::advice {
namespace {

/// What an INSERT's first row gives the index on which a session waited, or else all its values.
Strings contestedValuesOf(const Case& incident, const Line& insert)
{
    for (const auto& deadlock : incident.replay.deadlocks) {
        for (const auto& member : deadlock.transactions) {
            const auto* index = member.waits && member.waits->table == insert.table->name
                                    ? insert.table->index(member.waits->index)
                                    : nullptr;
            const auto values = mapped(index ? index->columns() : Strings(), [&](const std::string& column) {
                return insertedValue(insert.statement, *insert.table, column).value_or("");
            });
            if (index && !has(values, ""))
                return values;
        }
    }
    return insert.statement.insertRows.front();
}

/// The table and the key of the first contested row that the steps lock; empty if they lock none.
Strings firstPlace(const Case& incident, const Lines& lines)
{
    for (const auto* line : lines) {
        for (const auto& lock : line->locked) {
            if (!has(incident.contestedTables, lock.table))
                continue;
            Strings place{lock.table};
            for (const auto& field : lock.key.fields)
                place.push_back(sql::quoteString(field.value_or("")));
            return place;
        }
        // A row that is not there yet has no lock to go by.
        if (!line->culprit || !line->table || !line->statement.simple())
            continue;
        Strings place{line->table->name};
        const auto values = line->statement.insertRows.empty()
                                ? mapped(line->statement.conditions, &sql::Condition::value)
                                : contestedValuesOf(incident, *line);
        place.insert(place.end(), values.begin(), values.end());
        return place;
    }
    return {};
}

/// No other step hangs on its result, and it hangs on none.
bool canMove(const Case& incident, const Line& line)
{
    const auto* next = incident.after(line, [](const Line&) { return true; });
    return line.step->condition.empty() && sql::variablesIn(line.step->sql).empty() && !line.statement.opaque &&
           !line.statement.applies({"LAST_INSERT_ID"}) && !(next && next->step->usesResultVariables());
}

/// Puts runs of steps, which follow each other, into the order of the rows that they lock.
void sortBlocks(const Case& incident, std::vector<Lines> blocks, bool tablesBackwards, Rewrite& rewrite)
{
    Lines places;
    for (const auto& block : blocks)
        places.insert(places.end(), block.begin(), block.end());
    std::ranges::stable_sort(blocks, [&](const Lines& a, const Lines& b) {
        const auto first = firstPlace(incident, a);
        const auto second = firstPlace(incident, b);
        return tablesBackwards && !first.empty() && !second.empty() && first.front() != second.front()
                   ? comesFirst(second, first)
                   : comesFirst(first, second);
    });
    Lines sorted;
    for (const auto& block : blocks)
        sorted.insert(sorted.end(), block.begin(), block.end());
    rewrite.reorder(places, sorted);
}

/// The turns of the longest loop that starts at `first`: the same statements again, with other values.
std::vector<Lines> loopAt(const Lines& body, const Strings& shapes, std::size_t first)
{
    std::vector<Lines> best;
    const auto at = [&](std::size_t position) { return static_cast<std::ptrdiff_t>(position); };
    for (std::size_t period = 1; first + 2 * period <= body.size(); ++period) {
        std::vector<Lines> turns;
        for (auto start = first;
             start + period <= body.size() &&
             std::equal(shapes.begin() + at(start), shapes.begin() + at(start + period), shapes.begin() + at(first));
             start += period)
            turns.emplace_back(body.begin() + at(start), body.begin() + at(start + period));
        if (turns.size() > 1 && (best.empty() || turns.size() * period > best.size() * best.front().size()))
            best = std::move(turns);
    }
    return best;
}

Ways sortLoops(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& transaction : incident.transactions()) {
        const auto& body = transaction.body;
        const auto shapes = mapped(body, [](const Line* line) { return sql::fingerprint(line->step->sql); });
        for (std::size_t first = 0; first < body.size();) {
            const auto turns = loopAt(body, shapes, first);
            first += turns.empty() ? 1 : turns.size() * turns.front().size();
            if (std::ranges::none_of(turns, [&](const Lines& turn) { return firstPlace(incident, turn).empty(); }))
                sortBlocks(incident, turns, false, rewrite);
        }
    }
    return rewrite.result();
}

/// Each step that takes a contested row goes with the steps that follow it.
Ways sortLockingSteps(const Case& incident, bool tablesBackwards)
{
    Rewrite rewrite(incident);
    for (const auto& transaction : incident.transactions()) {
        std::vector<Lines> blocks;
        std::vector<Strings> places;
        bool movable = true;
        for (const auto* line : transaction.body) {
            if (const auto place = firstPlace(incident, {line}); !place.empty() && !has(places, place)) {
                places.push_back(place);
                blocks.emplace_back();
                movable &= line->step->condition.empty();
            }
            if (!blocks.empty())
                blocks.back().push_back(line);
        }
        // What follows the last of them stays at the end.
        while (!blocks.empty() && blocks.back().size() > 1 && firstPlace(incident, {blocks.back().back()}).empty() &&
               blocks.back().back()->table != blocks.back().front()->table)
            blocks.back().pop_back();
        if (movable)
            sortBlocks(incident, blocks, tablesBackwards, rewrite);
    }
    return rewrite.result();
}

/// The columns that decide which records a new row locks: a unique key that it gives whole, or else its parents.
Strings lockingColumns(const Line& insert)
{
    const auto given = [&](const std::string& column) {
        return insertedValue(insert.statement, *insert.table, column).has_value();
    };
    const auto* unique = insert.table->uniqueKeyWhere(given);
    auto columns = unique ? unique->columns() : Strings();
    for (const auto& key : insert.table->foreignKeys)
        std::ranges::copy_if(key.columns, std::back_inserter(columns), given);
    return columns;
}

Ways sortBatchesBy(const Case& incident, const std::function<Strings(const Line&)>& columnsOf)
{
    Rewrite rewrite(incident);
    for (const auto& line : incident.lines) {
        const auto& insert = line.statement;
        if (!line.culprit || !line.table || insert.insertRows.size() < 2 || insert.rows.empty())
            continue;
        const auto columns = columnsOf(line);
        std::vector<std::pair<Strings, Strings>> rows;
        for (std::size_t row = 0; row < insert.insertRows.size(); ++row)
            rows.emplace_back(mapped(columns,
                                     [&](const std::string& column) {
                                         return insertedValue(insert, *line.table, column, row).value_or("");
                                     }),
                              insert.insertRows[row]);
        const auto before = rows;
        std::ranges::stable_sort(rows, comesFirst, &std::pair<Strings, Strings>::first);
        if (rows != before)
            rewrite.replace(
                line,
                insert.with(
                    insert.rows,
                    join(mapped(rows, [](const auto& row) { return fmt::format("({})", join(row.second, ", ")); }),
                         ", ")));
    }
    return rewrite.result();
}

/// It only adds to or takes from what is there, so it gives the same whenever it runs.
bool isCounter(const Line& line)
{
    const auto& statement = line.statement;

    return line.table && statement.simple() && (statement.verb == sql::Verb::Update || statement.upsert) &&
           std::ranges::any_of(statement.assignments, sql::addsToItself) &&
           std::ranges::all_of(statement.assignments, [&](const sql::Assignment& each) {
               const auto* column = line.table->column(each.column);
               return sql::addsToItself(each) || (column && column->isTemporal());
           });
}

Lines countersOf(const Case& incident, const TransactionLines& transaction)
{
    Lines counters;
    std::ranges::copy_if(transaction.body, std::back_inserter(counters), [&](const Line* line) {
        return isCounter(*line) && has(incident.contestedTables, line->table->name) && canMove(incident, *line);
    });
    std::ranges::stable_sort(counters, [&](const Line* a, const Line* b) {
        return comesFirst(firstPlace(incident, {a}), firstPlace(incident, {b}));
    });
    // With nothing else in it, the counters are the transaction's own work.
    const bool otherWork = std::ranges::any_of(
        transaction.body, [&](const Line* line) { return line->statement.writes() && !has(counters, line); });
    return otherWork && transaction.commits() ? counters : Lines();
}

} // namespace

Ways sortWrites(const Case& incident)
{
    return alternatives({sortLoops(incident), sortLockingSteps(incident, false), sortLockingSteps(incident, true)});
}

Ways sortBatches(const Case& incident)
{
    Ways ways = sortBatchesBy(incident, lockingColumns);
    // A trigger goes by some column of its own choosing.
    for (const auto* trigger : incident.triggers)
        for (const auto& column : sql::rowColumnsIn(trigger->definition))
            if (column.isNew && ways.size() < 3)
                ways = alternatives({ways, sortBatchesBy(incident, [&](const Line&) { return Strings{column.name}; })});
    return ways;
}

Ways countLast(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& transaction : incident.transactions()) {
        const auto counters = countersOf(incident, transaction);
        auto sorted = transaction.body;
        std::erase_if(sorted, [&](const Line* line) { return has(counters, line); });
        sorted.insert(sorted.end(), counters.begin(), counters.end());
        rewrite.reorder(transaction.body, sorted);
    }
    return rewrite.result();
}

Ways countAfterCommit(const Case& incident)
{
    Rewrite rewrite(incident);
    for (const auto& transaction : incident.transactions()) {
        for (const auto* counter : countersOf(incident, transaction)) {
            if (guardsItsChange(counter->statement))
                continue;
            rewrite.moveAfter(*counter, *transaction.end);
            if (transaction.end->commitsByHand)
                rewrite.insertAfter(*transaction.end, "COMMIT");
        }
    }
    return rewrite.result();
}

} // namespace lockscope::advice
