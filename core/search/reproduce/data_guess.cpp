#include "core/search/reproduce/data_guess.h"

#include "core/copy/builder/values.h"
#include "core/input/trace/inner_statements.h"
#include "core/search/reproduce/filler_guess.h"

namespace lockscope::reproduction {
namespace {

constexpr std::size_t mostHeldRows = 24;

bool hasUniqueKey(const Values& values, const Table& table)
{
    return shareUniqueKey(values, values, table);
}

Values keyPart(Values values, const Index& index)
{
    std::erase_if(values, [&](const auto& entry) { return !containsName(index.columns(), entry.first); });
    return values;
}

class DataGuesser {
public:
    DataGuesser(const KnownFacts& evidence, unsigned number) : m_evidence(evidence), m_chance(number) {}

    DataGuess build()
    {
        m_dataGuess.withDump = !m_evidence.dump.empty() && m_chance(0.65);
        addDumpedRows();
        for (const auto& member : members())
            if (member.statement.verb == sql::Verb::Update && m_chance(0.5))
                undoUpdate(member.statement);
        for (std::size_t i = 0; i < members().size(); ++i) {
            addNamedRows(members()[i].statement, i);
            for (const auto& earlier : members()[i].earlier)
                addNamedRows(sql::analyze(earlier.sql), members()[i].blocks);
            addNamedRows(sql::analyze(members()[i].hinted), members()[i].blocks);
        }
        for (std::size_t i = 0; i < members().size(); ++i) {
            const auto first = m_dataGuess.rows.size();
            for (const auto& later : members()[i].later)
                addNamedRows(sql::analyze(later), i);
            for (auto row = first; row < m_dataGuess.rows.size(); ++row)
                m_dataGuess.rows[row].concerns.clear();
        }
        for (std::size_t i = 0; i < members().size(); ++i)
            addSurroundings(i);
        for (std::size_t i = 0; i < members().size(); ++i)
            addOtherParents(i);
        m_high = m_chance(0.4);
        for (auto& row : m_dataGuess.rows)
            complete(row);
        m_dataGuess.filler = guessFiller(m_evidence, m_dataGuess, m_chance);
        const bool plainReadWaits = findIf(members(), [](const Member& each) {
            return each.statement.verb == sql::Verb::Select && !each.statement.locksRows();
        });
        const bool sharedWait =
            findIf(members(), [](const Member& each) { return each.statement.changes() && each.waits().mode == "S"; });
        const auto* told =
            findIf(members(), [](const Member& each) { return !each.reported.logged.isolation.empty(); });
        m_dataGuess.isolation = told             ? told->reported.logged.isolation
                                : plainReadWaits ? "SERIALIZABLE"
                                : m_chance(!showsGaps()            ? 0.45
                                           : m_evidence.allWhole() ? 0
                                                                   : 0.1)
                                    ? "READ COMMITTED"
                                : m_chance(m_evidence.allWhole() ? (plainReadsMayLock() ? 0.3 : 0)
                                           : sharedWait          ? 0.2
                                                                 : 0.02)
                                    ? "SERIALIZABLE"
                                    : "";
        return std::move(m_dataGuess);
    }

private:
    const std::vector<Member>& members() const { return m_evidence.members; }
    const Table& tableOf(const Lock& lock) const { return *m_evidence.catalog.table(lock.table); }

    /// A level that was set for the whole server is in no log. Then a shared lock may be a logged plain read's.
    bool plainReadsMayLock() const
    {
        const auto isPlainRead = [](const auto& earlier) {
            const auto statement = sql::analyze(earlier.sql);
            return statement.verb == sql::Verb::Select && !statement.locksRows() && !statement.tables.empty();
        };
        return findIf(members(), [&](const Member& each) {
            return findIf(each.earlier, isPlainRead) &&
                   (each.reported.holds.empty() || has(mapped(each.reported.holds, &Lock::mode), "S"));
        });
    }

    bool showsGaps() const
    {
        return findIf(members(), [](const Member& each) {
            return each.waits().kind != LockKind::Record ||
                   findIf(each.reported.holds, [](const Lock& lock) { return lock.coversGap(); });
        });
    }

    void addDumpedRow(const Lock& lock, std::optional<std::size_t> waiter, bool secondaryWins)
    {
        const auto values = m_evidence.valuesOf(lock);
        if (values.empty())
            return;
        const auto& table = tableOf(lock);
        auto* row = findIf(m_dataGuess.rows, [&](const GuessedRow& each) {
            return each.table == &table &&
                   (table.clustered() ? shareKey(each.values, values, table.clustered()) : agree(each.values, values));
        });
        if (!row)
            row = &m_dataGuess.rows.emplace_back(
                GuessedRow{.table = &table,
                           .present = m_chance(wasInserted(table, values) || (waiter && waitsForNewRow(*waiter)) ? 0.1
                                               : isInserted(table, values)                                       ? 0.4
                                                                           : 0.9)});
        // Where two records of one row differ, one has the value from before an update.
        for (const auto& [column, value] : values) {
            if (!row->values.contains(column) || table.isClustered(lock.index) != secondaryWins)
                row->values[column] = value;
            addOnce(row->reported, column);
        }
        if (waiter)
            row->concerns.push_back(*waiter);
    }

    /// Whether a member was seen to insert this very row, with a statement that would have failed on a duplicate.
    bool wasInserted(const Table& table, const Values& values) const
    {
        const auto insertsIt = [&](const trace::Statement& earlier) {
            const auto insert = sql::analyze(earlier.sql);
            return insert.plainInsert() && sameName(insert.table(), table.name) &&
                   std::ranges::any_of(rowsNamedBy(insert, table),
                                       [&](const Values& row) { return shareUniqueKey(row, values, table); });
        };
        return std::ranges::any_of(
            members(), [&](const Member& member) { return std::ranges::any_of(member.earlier, insertsIt); });
    }

    /// A plain INSERT that meets a live record would fail in any case, unless the record is new. That is likely where
    /// its holder has written more than the row that it is inserting now, into the same table.
    bool waitsForNewRow(std::size_t waiter) const
    {
        const auto& member = members()[waiter];
        const auto& insert = member.statement;
        const auto* holder = findIf(members(), [&](const Member& each) { return each.blocks == waiter; });
        return insert.plainInsert() && member.waits().coversRecord() && !member.waits().deleteMarked &&
               sameName(insert.table(), member.waits().table) && holder && !holder->known() &&
               holder->statement.inserts() && sameName(holder->statement.table(), insert.table()) &&
               holder->reported.undoEntries > 1;
    }

    /// Whether the record may be one that the member who holds it has just inserted.
    bool isInserted(const Table& table, const Values& values) const
    {
        return findIf(members(), [&](const Member& member) {
            const auto rows = member.statement.inserts() ? rowsNamedBy(member.statement, table) : std::vector<Values>();
            return m_evidence.valuesOf(members()[member.blocks].waits()) == values &&
                   findIf(rows, [&](const Values& row) { return agree(row, values); });
        });
    }

    /// A scan holds hundreds of records. Those that are deleted, or that the dump has anyway, tell nothing new.
    Locks tellingHolds(const Member& member) const
    {
        auto holds = member.reported.holds;
        if (holds.size() > mostHeldRows)
            std::erase_if(holds, [&](const Lock& lock) {
                const auto values = m_evidence.valuesOf(lock);
                return lock.deleteMarked || values.empty() ||
                       (m_dataGuess.withDump && m_evidence.dump.find(tableOf(lock), values));
            });
        holds.resize(std::min(holds.size(), mostHeldRows));
        return holds;
    }

    void addDumpedRows()
    {
        const bool secondaryWins = m_chance(0.7);
        for (std::size_t i = 0; i < members().size(); ++i)
            addDumpedRow(members()[i].waits(), i, secondaryWins);
        if (m_chance(0.8))
            for (const auto& member : members())
                for (const auto& lock : tellingHolds(member))
                    addDumpedRow(lock, std::nullopt, secondaryWins);
    }

    /// A dump shows a row as the waiting UPDATE has left it so far.
    void undoUpdate(const sql::Statement& update)
    {
        for (auto& row : m_dataGuess.rows) {
            if (!sameName(row.table->name, update.table()))
                continue;
            auto before = row.values;
            std::erase_if(before, [&](const auto& entry) {
                const auto* assigned = update.assignment(entry.first);
                return assigned && sameValue(assigned->value, entry.second);
            });
            const auto targets = rowsNamedBy(update, *row.table);
            if (!findIf(targets, [&](const Values& target) { return agree(target, before); }))
                continue;
            row.values = before;
            std::erase_if(row.reported, [&](const std::string& column) { return !before.contains(column); });
        }
    }

    void addNamedRows(const sql::Statement& statement, std::size_t member)
    {
        addOwnRows(statement, member);
        for (const auto& inner : trace::statementsRunFor(statement, m_evidence.catalog))
            addOwnRows(sql::analyze(inner.sql), member);
    }

    void addOwnRows(const sql::Statement& statement, std::size_t member)
    {
        for (const auto& table : m_evidence.catalog.tables) {
            auto named = rowsNamedBy(statement, table);
            const bool inserted = statement.inserts() && sameName(statement.table(), table.name);
            if (named.size() > mostNamedRows && !(inserted && members()[member].known()))
                named.erase(named.begin() + mostNamedRows / 2, named.end() - mostNamedRows / 2);
            for (const auto& values : named) {
                if (inserted)
                    addInsertedRow(statement, table, values, member);
                else
                    addTarget(statement, table, values, member);
            }
        }
    }

    void addInsertedRow(const sql::Statement& insert, const Table& table, const Values& values, std::size_t member)
    {
        const bool overwrites = insert.upsert || insert.verb == sql::Verb::Replace;
        m_dataGuess.rows.push_back({&table, values, {}, false, {member}, false, !overwrites && !insert.ignore});
        const auto& lock = members()[member].waits();
        const bool collides = lock.coversRecord() && !lock.key.known();
        for (const auto& index : table.indexes) {
            const auto key = keyPart(values, index);
            const bool awaited = collides && sameName(lock.table, table.name) && sameName(lock.index, index.name);
            if (!index.unique || key.size() != index.parts.size() ||
                !m_chance(awaited      ? 0.7
                          : overwrites ? 0.35
                                       : 0.05))
                continue;
            // The row that the insert runs into.
            auto* same = findIf(m_dataGuess.rows, [&](const GuessedRow& each) {
                return each.table == &table && each.present && agree(each.values, key) &&
                       (shareKey(each.values, key, &index) || m_chance(0.5));
            });
            auto& row = same ? *same : m_dataGuess.rows.emplace_back(GuessedRow{&table});
            row.values.insert(key.begin(), key.end());
            addOnce(row.concerns, member);
        }
    }

    /// That a row which the statement looks for is there.
    double likelihoodOf(const sql::Statement& statement, const Table& table, const Values& values) const
    {
        const auto insertsIt = [&](const std::string& text) {
            const auto insert = sql::analyze(text);
            return insert.verb == sql::Verb::Insert && !insert.upsert && sameName(insert.table(), table.name) &&
                   std::ranges::any_of(rowsNamedBy(insert, table),
                                       [&](const Values& row) { return shareUniqueKey(row, values, table); });
        };
        const bool created = findIf(members(), [&](const Member& member) {
            return member.known() &&
                   (insertsIt(member.statement.text) ||
                    findIf(member.earlier, [&](const trace::Statement& each) { return insertsIt(each.sql); }));
        });
        if (created && statement.verb != sql::Verb::Delete)
            return 0.25;
        if (!m_evidence.anyKnown() || (m_dataGuess.withDump && m_evidence.dump.find(table, values)))
            return 0.8;
        // A search that finds nothing is the usual way to come by a gap lock.
        const bool gapAwaited = findIf(members(), [&](const Member& each) {
            return each.waits().kind == LockKind::InsertIntention && sameName(each.waits().table, table.name);
        });
        const bool missingInDump = m_dataGuess.withDump && !table.rowsCut && !hasUniqueKey(values, table);
        return gapAwaited || missingInDump ? 0.35 : 0.8;
    }

    void addTarget(const sql::Statement& statement, const Table& table, const Values& values, std::size_t member)
    {
        auto* same = findIf(m_dataGuess.rows, [&](const GuessedRow& each) {
            return each.table == &table && (each.present || !each.reported.empty()) && agree(each.values, values) &&
                   (shareUniqueKey(each.values, values, table) || m_chance(0.75));
        });
        auto& row = same ? *same
                         : m_dataGuess.rows.emplace_back(GuessedRow{
                               .table = &table, .present = m_chance(likelihoodOf(statement, table, values))});
        row.displaces = !row.present;
        row.values.insert(values.begin(), values.end());
        if (!members()[member].waits().key.known())
            addOnce(row.concerns, member);
        // The other records that the member holds may be of rows that its statement has passed.
        for (auto& passed : m_dataGuess.rows)
            if (passed.table == &table && !passed.reported.empty() && agree(passed.values, values) &&
                !hasUniqueKey(values, table) && m_chance(0.5))
                passed.values.insert(values.begin(), values.end());
        // Where an UPDATE moves the row to.
        auto moved = row.values;
        for (const auto& assignment : statement.assignments)
            if (const auto* column = table.column(assignment.column);
                column && table.isIndexed(column->name) && sql::isConstant(assignment.value))
                moved[column->name] = assignment.value;
        if (moved != row.values)
            m_dataGuess.rows.push_back({&table, moved, {}, false, {member}});
    }

    /// Rows on either side, which give a gap its ends; and some row for a wait that nothing else accounts for.
    void addSurroundings(std::size_t member)
    {
        const auto& lock = members()[member].waits();
        const auto& table = tableOf(lock);
        const auto* index = table.index(lock.index);
        const auto* centre = findIf(m_dataGuess.rows, [&](const GuessedRow& each) {
            return each.table == &table && has(each.concerns, member) && each.present == lock.coversRecord();
        });
        if (!centre && !lock.key.known())
            m_dataGuess.rows.push_back({&table, keyReferredTo(table, members()[member].statement), {}, true, {member}});
        if (!centre || !index || !centre->values.contains(index->parts.front().column))
            return;
        const auto key = keyPart(centre->values, *index);
        const auto& first = index->parts.front().column;
        for (const int distance : {-3, 3}) {
            auto values = key;
            values[first] = shiftedValue(key.at(first), *table.column(first), distance);
            if (m_chance(lock.key.known() ? 0.15 : 0.45))
                m_dataGuess.rows.push_back(
                    {&table, values, {}, true, lock.key.known() ? std::vector<std::size_t>() : std::vector{member}});
        }
    }

    /// A guessed child of the awaited row needs its other parents too.
    void addOtherParents(std::size_t waiter)
    {
        const auto* holder = findIf(members(), [&](const Member& each) { return each.blocks == waiter; });
        const auto& awaited = members()[waiter].waits().table;
        if (!holder || holder->known() || holder->reported.undoEntries == 0 || !members()[waiter].waits().exclusive())
            return;
        for (const auto& child : m_evidence.catalog.tables) {
            for (const auto& key : has(mapped(child.foreignKeys, &ForeignKey::parent), awaited)
                                       ? child.foreignKeys
                                       : std::vector<ForeignKey>()) {
                Values values;
                for (std::size_t i = 0; i < key.columns.size(); ++i)
                    values[key.parentColumns[i]] = childValue(*child.column(key.columns[i]), waiter);
                if (const auto* parent = m_evidence.catalog.table(key.parent);
                    parent && key.parent != awaited && !child.column(key.columns.front())->nullable)
                    m_dataGuess.rows.push_back({parent, values});
            }
        }
    }

    /// The key of `parent` that the statement's own row refers to.
    Values keyReferredTo(const Table& parent, const sql::Statement& statement) const
    {
        Values key;
        const auto* child = m_evidence.catalog.table(statement.table());
        const auto rows = child ? rowsNamedBy(statement, *child) : std::vector<Values>();
        for (std::size_t k = 0; !rows.empty() && k < child->foreignKeys.size(); ++k)
            for (std::size_t i = 0; i < child->foreignKeys[k].columns.size(); ++i)
                if (const auto& link = child->foreignKeys[k];
                    link.parent == parent.name && rows[0].contains(link.columns[i]))
                    key[link.parentColumns[i]] = rows[0].at(link.columns[i]);
        return key;
    }

    void complete(GuessedRow& row)
    {
        const auto* dumped =
            m_dataGuess.withDump && row.present ? m_evidence.dump.find(*row.table, row.values) : nullptr;
        if (dumped) {
            row.values = *dumped;
            row.dumped = true;
        }
        for (const auto& name : row.table->partitionColumns) {
            const auto& column = *row.table->column(name);
            const auto taken = takenValues(m_dataGuess.rows, *row.table, column);
            if (const auto placed =
                    row.concerns.empty()
                        ? std::nullopt
                        : valueInPartition(*row.table, column, members()[row.concerns.front()].waits().partition))
                row.values.try_emplace(name, *placed);
            else if (!taken.empty())
                row.values.try_emplace(name, taken.front());
        }
        building::complete(row, m_dataGuess.rows, m_dataGuess.withDump ? m_evidence.dump : m_noRows,
                           [this] { return m_high != m_chance(0.2); });
    }

    const KnownFacts& m_evidence;
    Chance m_chance;
    bool m_high = false;
    DataGuess m_dataGuess;
    DumpedRows m_noRows;
};

} // namespace

std::string childValue(const Column& column, std::size_t member)
{
    const int distance = 100 + static_cast<int>(member);
    return column.isNumeric() ? std::to_string(distance)
                              : shiftedValue(fmt::format("'{}'", distance), column, distance);
}

DataGuess guessData(const KnownFacts& evidence, unsigned number)
{
    return DataGuesser(evidence, number).build();
}

} // namespace lockscope::reproduction
