#include "core/search/reproduce/earlier.h"

#include "core/copy/builder/values.h"
#include "core/input/trace/inner_statements.h"
#include "core/search/reproduce/trigger_guess.h"
#include "core/sql/binding.h"
#include "core/sql/program.h"

namespace lockscope::reproduction {
namespace {

constexpr std::size_t mostAnchors = 6;

/// What a statement does, as far as a report's counts and modes can tell.
enum class Effect { SharedRead, ExclusiveRead, Write };

class Proposer {
public:
    Proposer(const KnownFacts& evidence, const DataGuess& dataGuess, std::size_t holder)
        : m_evidence(evidence), m_dataGuess(dataGuess), m_holder(evidence.members[holder]),
          m_waiter(evidence.members[m_holder.blocks]), m_lock(m_waiter.waits()),
          m_table(*evidence.catalog.table(m_lock.table)), m_name(sql::writeName(m_table.name)),
          m_likeliestKeyOf(m_holder.blocks)
    {
        // Where both insert into one gap, each has come by it through its own key. It does not know the other's.
        if (const auto& own = m_holder.waits(); m_lock.kind == LockKind::InsertIntention && own.kind == m_lock.kind &&
                                                own.container() == m_lock.container() && m_holder.statement.inserts())
            m_likeliestKeyOf = holder;
        const auto* held = findIf(m_holder.reported.holds, [&](const Lock& each) {
            return each.container() == m_lock.container() && each.heapNo == m_lock.heapNo;
        });
        m_heldMode = held ? held->mode : m_lock.mode == "S" ? "X" : "";
    }

    std::vector<Earlier> run()
    {
        if (!m_holder.earlier.empty())
            m_found.push_back({m_holder.earlier, false, -10});
        if (!m_holder.hinted.empty())
            add(m_holder.hinted, Effect::Write, -4);
        for (const auto* row : anchors()) {
            m_surcharge = !has(row->concerns, m_likeliestKeyOf)                 ? 6
                          : row->present && m_likeliestKeyOf != m_holder.blocks ? 4
                                                                                : 0;
            addRepeats(*row);
            addReadsAndChanges(*row);
            addInserts(*row);
            addFirings(*row);
        }
        m_surcharge = 0;
        add(m_waiter.statement.text, effectOf(m_waiter.statement), 3);
        add(m_holder.statement.text, effectOf(m_holder.statement), 7);
        addReads("", "", 9);
        // No row names the gap in which a counter's next value falls.
        if (const auto* counter = findIf(m_table.columns, [](const Column& each) { return each.autoIncrement; });
            counter && m_lock.kind == LockKind::InsertIntention && m_table.isClustered(m_lock.index))
            addReads("", fmt::format(" ORDER BY {} DESC LIMIT 1", sql::writeName(counter->name)), 4);
        std::ranges::stable_sort(m_found, {}, &Earlier::cost);
        return std::move(m_found);
    }

private:
    static Effect effectOf(const sql::Statement& statement)
    {
        return statement.writes()                               ? Effect::Write
               : statement.readLock == sql::ReadLock::Exclusive ? Effect::ExclusiveRead
                                                                : Effect::SharedRead;
    }

    std::vector<const GuessedRow*> anchors() const
    {
        std::vector<const GuessedRow*> rows;
        for (const auto& row : m_dataGuess.rows)
            if (row.table == &m_table)
                rows.push_back(&row);
        std::stable_partition(rows.begin(), rows.end(),
                              [&](const GuessedRow* row) { return has(row->concerns, m_likeliestKeyOf); });
        rows.resize(std::min(rows.size(), mostAnchors));
        return rows;
    }

    void add(const std::string& statement, Effect effect, int cost)
    {
        // An insert that waits has often written one undo entry of its own, and so has an UPDATE that is moving an
        // index entry.
        const bool hasWritten = m_holder.statement.inserts() || m_holder.waits().kind == LockKind::InsertIntention;
        const int undone = m_holder.reported.undoEntries - (hasWritten ? 1 : 0);
        cost += m_surcharge + ((effect == Effect::Write) != (undone > 0) ? 3 : 0);
        if (!m_heldMode.empty() && (effect == Effect::SharedRead) != (m_heldMode == "S"))
            cost += 5;
        if (auto* known = findIf(m_found, [&](const Earlier& each) { return each.texts() == Strings{statement}; }))
            known->cost = std::min(known->cost, cost);
        else
            m_found.push_back({{{.sql = statement, .basis = trace::Basis::Guessed}}, true, cost});
    }

    /// The reported statements, run on another key: most deadlocks are one piece of code racing itself.
    void addRepeats(const GuessedRow& row)
    {
        auto statements = mapped(m_evidence.related, [](const sql::Statement& each) { return &each; });
        statements.insert(statements.begin(), {&m_holder.statement, &m_waiter.statement});
        for (const auto* known : statements) {
            const auto& statement = *known;
            if (!statement.simple() || !sameName(statement.table(), m_table.name))
                continue;
            if (const auto text = statement.inserts() ? insertFor(statement, row) : searchFor(statement, row);
                !text.empty())
                add(text, effectOf(statement),
                    known == &m_holder.statement ||
                            (known == &m_waiter.statement && m_holder.waits().table != m_lock.table)
                        ? -3
                        : -1);
        }
    }

    std::string searchFor(const sql::Statement& statement, const GuessedRow& row) const
    {
        Strings terms;
        for (const auto& condition : statement.conditions) {
            const auto* column = m_table.column(condition.column);
            const bool rekeyed =
                column && row.values.contains(column->name) && (condition.op == "=" || condition.op == "IN");
            terms.push_back(rekeyed ? term(column->name, "=", row) : condition.text);
        }
        return terms.empty() ? "" : statement.with(statement.where, join(terms, " AND "));
    }

    std::string insertFor(const sql::Statement& statement, const GuessedRow& row) const
    {
        auto values = row.values;
        const auto named = sql::columnsFilledBy(statement, m_table);
        std::erase_if(values, [&](const auto& entry) {
            return m_table.column(entry.first)->autoIncrement && !containsName(named, entry.first);
        });
        const auto changes = mapped(statement.assignments, [](const sql::Assignment& each) {
            return fmt::format("{} = {}", sql::writeName(each.column), each.value);
        });
        return fmt::format("{} {}{}",
                           statement.verb == sql::Verb::Replace ? "REPLACE"
                           : statement.ignore                   ? "INSERT IGNORE"
                                                                : "INSERT",
                           intoClause(m_table, values),
                           statement.upsert ? " ON DUPLICATE KEY UPDATE " + join(changes, ", ") : "");
    }

    static std::string term(const std::string& column, std::string_view comparison, const GuessedRow& row)
    {
        const auto& value = row.values.at(column);
        return fmt::format("{} {} {}", sql::writeName(column), value == "NULL" ? "IS" : comparison, value);
    }

    /// Empty when the row lacks the index's first column.
    static std::string condition(const Index& index, std::size_t parts, std::string_view comparison,
                                 const GuessedRow& row)
    {
        Strings terms;
        for (std::size_t i = 0; i < parts && row.values.contains(index.parts[i].column); ++i)
            terms.push_back(term(index.parts[i].column, comparison, row));
        return terms.empty() ? "" : " WHERE " + join(terms, " AND ");
    }

    void addReads(const std::string& hint, const std::string& where, int cost)
    {
        add(fmt::format("SELECT * FROM {}{}{} FOR UPDATE", m_name, hint, where), Effect::ExclusiveRead, cost);
        add(fmt::format("SELECT * FROM {}{}{} LOCK IN SHARE MODE", m_name, hint, where), Effect::SharedRead, cost + 1);
    }

    /// `column = value`, for a column that is or is not in the awaited index; empty when there is none.
    std::string change(const GuessedRow& row, bool inIndex) const
    {
        const auto* index = m_table.index(m_lock.index);
        const auto* column = findIf(m_table.columns, [&](const Column& each) {
            return !each.generated && !each.autoIncrement && each.type != ColumnType::Other &&
                   (inIndex ? index && containsName(index->columns(), each.name) : !m_table.isIndexed(each.name));
        });
        if (!column)
            return {};
        const auto old = row.values.contains(column->name) ? row.values.at(column->name) : neutralValue(*column);
        return fmt::format("{} = {}", sql::writeName(column->name), freshValue(*column, {old}, true));
    }

    /// A record's dump shows whether it has been deleted.
    bool mayBeDeleted() const { return m_lock.deleteMarked || m_lock.dump.empty() || !m_lock.coversRecord(); }

    /// Inserts for different keys of an index that is not unique. Code seldom looks for such rows before it adds one,
    /// but often
    /// clears them.
    bool replacesChildren(const Index& index) const
    {
        const auto keyOf = [&](const Member& member) {
            return sql::insertedValue(member.statement, m_table, index.parts.front().column);
        };
        return m_likeliestKeyOf != m_holder.blocks && !index.unique && keyOf(m_holder) != keyOf(m_waiter);
    }

    void addReadsAndChanges(const GuessedRow& row)
    {
        const auto* awaited = m_table.index(m_lock.index);
        for (const auto& index : m_table.indexes) {
            const auto where = condition(index, index.parts.size(), "=", row);
            if (where.empty())
                continue;
            const int cost = &index == awaited ? 1 : m_table.isClustered(index.name) ? 3 : 8;
            addReads("", where, cost);
            if (const auto assignment = change(row, false); !assignment.empty() && row.present)
                add(fmt::format("UPDATE {} SET {}{}", m_name, assignment, where), Effect::Write, cost);
            if (!row.present || !has(row.concerns, m_holder.blocks) || mayBeDeleted())
                add(fmt::format("DELETE FROM {}{}", m_name, where), row.present ? Effect::Write : Effect::ExclusiveRead,
                    &index == awaited && replacesChildren(index) ? cost - 2 : cost + 1);
            if (const auto assignment = change(row, true); !assignment.empty() && row.present && &index != awaited)
                add(fmt::format("UPDATE {} SET {}{}", m_name, assignment, where), Effect::Write, cost + 2);
            if (&index != awaited)
                continue;
            const auto hint =
                m_table.isClustered(index.name) ? "" : fmt::format(" FORCE INDEX ({})", sql::writeName(index.name));
            if (const auto start = condition(index, 1, "=", row); start != where && !row.present)
                add(fmt::format("DELETE FROM {}{}", m_name, start), Effect::ExclusiveRead, cost + 2);
            addReads(hint, where, 5);
            addReads(hint, condition(index, 1, "=", row), 5);
            addReads(hint, condition(index, 1, "<=", row), 6);
            addReads(hint, condition(index, 1, ">=", row), 6);
        }
    }

    void addInserts(const GuessedRow& row)
    {
        const auto into = intoClause(m_table, row.values);
        if (!row.present)
            return add(m_holder.statement.inserts() && m_holder.statement.uses(m_table.name)
                           ? insertFor(m_holder.statement, row)
                           : "INSERT " + into,
                       Effect::Write, 1);
        add("INSERT IGNORE " + into, Effect::SharedRead, 3);
        if (const auto assignment = change(row, false); !assignment.empty())
            add(fmt::format("INSERT {} ON DUPLICATE KEY UPDATE {}", into, assignment), Effect::Write, 5);
        for (const auto& child : m_evidence.catalog.tables)
            for (const auto& key : child.foreignKeys)
                if (key.parent == m_table.name)
                    add("INSERT " + intoClause(child, childOf(row, child, key)), Effect::SharedRead,
                        m_holder.reported.undoEntries > 0 ? -3 : 6);
    }

    /// An insert whose trigger works on the row.
    void addFirings(const GuessedRow& row)
    {
        constexpr int firstSerial = 801;
        for (const auto& trigger : m_evidence.catalog.programs) {
            if (trigger.kind != ProgramKind::Trigger || !trigger.event.ends_with("INSERT"))
                continue;
            TriggerRow fired;
            for (const auto& inner : sql::statementsInBody(trigger))
                fired.aim(inner, m_table, row.values);
            if (!fired.fresh.empty())
                add(firingStatement(trigger, fired, m_evidence.catalog,
                                    firstSerial + static_cast<int>(m_holder.blocks)),
                    Effect::Write, m_holder.reported.undoEntries > 1 ? 1 : 5);
        }
    }

    Values childOf(const GuessedRow& parent, const Table& child, const ForeignKey& key) const
    {
        Values values;
        for (std::size_t i = 0; i < key.columns.size(); ++i)
            if (parent.values.contains(key.parentColumns[i]))
                values[key.columns[i]] = parent.values.at(key.parentColumns[i]);

        for (const auto& column : child.columns) {
            if (column.generated || column.autoIncrement || column.nullable || column.hasDefault)
                continue;
            values.try_emplace(column.name, child.isIndexed(column.name) ? childValue(column, m_holder.blocks)
                                                                         : neutralValue(column));
        }
        return values;
    }

    const KnownFacts& m_evidence;
    const DataGuess& m_dataGuess;
    const Member& m_holder;
    const Member& m_waiter;
    const Lock& m_lock;
    const Table& m_table;
    std::string m_name;
    std::size_t m_likeliestKeyOf; ///< The member whose row the earlier statement most likely named.
    std::string m_heldMode;
    int m_surcharge = 0;
    std::vector<Earlier> m_found;
};

} // namespace

std::vector<Earlier> proposeEarlier(const KnownFacts& evidence, const DataGuess& dataGuess, std::size_t holder)
{
    return Proposer(evidence, dataGuess, holder).run();
}

std::string markingDelete(const KnownFacts& evidence, const Member& member)
{
    const auto& lock = member.waits();
    const auto& table = *evidence.catalog.table(lock.table);
    const auto* index = table.index(lock.index);
    const auto values = evidence.valuesOf(lock);
    Strings terms;
    for (const auto& column : index&& lock.deleteMarked ? index->columns() : Strings())
        if (values.contains(column))
            terms.push_back(fmt::format("{} = {}", sql::writeName(column), values.at(column)));
    return terms.empty() ? ""
                         : fmt::format("DELETE FROM {} WHERE {}", sql::writeName(table.name), join(terms, " AND "));
}

std::string rivalInsert(const KnownFacts& evidence, const Member& member)
{
    const auto& table = *evidence.catalog.table(member.waits().table);
    const auto* index = table.index(member.waits().index);
    auto rows = rowsNamedBy(member.statement, table);
    if (!index || rows.size() != 1 || !table.clustered())
        return member.statement.text;
    constexpr int distance = 20;
    for (const auto& column : table.clustered()->columns())
        if (rows[0].contains(column) && !containsName(index->columns(), column))
            rows[0][column] = shiftedValue(rows[0][column], *table.column(column), distance);
    return rows[0] == rowsNamedBy(member.statement, table)[0] ? member.statement.text
                                                              : "INSERT IGNORE " + intoClause(table, rows[0]);
}

} // namespace lockscope::reproduction
