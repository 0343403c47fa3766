#include "core/search/reproduce/filler_guess.h"

#include "core/copy/builder/values.h"
#include "core/sql/column_uses.h"

namespace lockscope::reproduction {
namespace {

bool isSoughtByPattern(const sql::Statement& statement, const Column& column)
{
    return std::ranges::any_of(sql::columnUsesOf(statement), [&](const sql::ColumnUse& use) {
        return use.op == "LIKE" && sameName(use.name, column.name);
    });
}

/// Filler has to lie above such a range, or the server would find that most rows match.
bool isBoundedAbove(const Member* searcher, const Column& column)
{
    return searcher && findIf(searcher->statement.conditions, [&](const sql::Condition& each) {
               return sameName(each.column, column.name) && (each.op == "<" || each.op == "<=");
           });
}

class FillerGuesser {
public:
    FillerGuesser(const KnownFacts& evidence, const DataGuess& data, Chance& chance)
        : m_evidence(evidence), m_dataGuess(data), m_chance(chance)
    {
    }

    Strings run()
    {
        Strings filler;
        for (const auto& table : m_evidence.catalog.tables) {
            const auto* key = table.clustered();
            const auto searchesBy = [&](std::initializer_list<std::string_view> keyOperators) {
                return findIf(members(), [&](const Member& member) {
                    const auto isGiven = [&](const IndexPart& part) {
                        return findIf(member.statement.conditions, [&](const sql::Condition& each) {
                            return sameName(each.column, part.column) && has(keyOperators, each.op);
                        });
                    };
                    return member.statement.uses(table.name) && member.statement.insertRows.empty() &&
                           !(key && std::ranges::all_of(key->parts, isGiven));
                });
            };
            // A list of keys needs filler too, but has no choice of index.
            const auto* searcher = searchesBy({"=", "IN"}) ? searchesBy({"=", "IN"}) : searchesBy({"="});
            // An index merge opens the table once for each index.
            const bool merges = searcher && searcher->reported.tablesInUse > std::ssize(searcher->statement.tables) &&
                                table.partitions.empty() && !searcher->waitsInside;
            const bool sparse =
                searcher && table.indexes.size() > 1 && !(m_dataGuess.withDump && m_evidence.dump.hasAnyOf(table));
            if (m_chance(merges ? 0.9 : sparse ? 0.65 : 0.1))
                filler.push_back(
                    fillerFor(table, searcher && m_chance(merges ? 0.9 : 0.5) ? searcher : nullptr, merges));
        }
        return filler;
    }

private:
    const std::vector<Member>& members() const { return m_evidence.members; }

    /// How many tenths of the filler meet the condition on this column. The index that the report shows the statement
    /// using has to look best.
    int shareMeeting(const Member& searcher, const Table& table, const Column& column, bool merges)
    {
        const auto isOnColumn = [&](const Lock& lock) {
            const auto* index = sameName(lock.table, table.name) ? table.index(lock.index) : nullptr;
            return index && !table.isClustered(lock.index) && containsName(index->columns(), column.name);
        };
        // A row that is locked without its gap was reached through an index, and this is the only one that serves.
        const auto isOtherIndex = [&](const sql::Condition& each) {
            return !sameName(each.column, column.name) && table.isIndexed(each.column);
        };
        const auto& own = searcher.waits();
        const bool onlyWay = sameName(own.table, table.name) && table.isClustered(own.index) &&
                             own.kind == LockKind::Record && !findIf(searcher.statement.conditions, isOtherIndex);
        const bool used = onlyWay || isOnColumn(own) || isOnColumn(members()[searcher.blocks].waits());
        // A statement that scans the table passed the index over, even if it waits there to change an entry.
        const bool scans = findIf(searcher.reported.holds, [&](const Lock& lock) {
            return sameName(lock.table, table.name) && table.isClustered(lock.index) &&
                   lock.kind == LockKind::NextKey && !searcher.statement.equality(column.name);
        });
        if (!merges)
            return m_chance(used && !scans ? 0.15 : 0.7) ? 10 : 0;
        if (used)
            return m_chance(m_dataGuess.rows.size() > mostNamedRows ? 0.3 : 0.8) ? 1 : 0;
        return m_chance(0.6) ? 2 : 1;
    }

    /// Each member merges indexes only if its own value is common enough.
    Strings valuesSought(const Table& table, const Column& column) const
    {
        Strings sought;
        for (const auto& member : members())
            for (const auto& row :
                 member.statement.inserts() ? std::vector<Values>() : rowsNamedBy(member.statement, table))
                if (row.contains(column.name) && sought.size() < 3)
                    addOnce(sought, row.at(column.name));
        return sought;
    }

    /// An expression that gives each of `values` for so many tenths of the rows, which `digit` tells apart.
    static std::string inTenths(std::string_view digit, int tenths, const Strings& values, std::string otherwise)
    {
        for (auto i = std::ssize(values); i-- > 0;)
            otherwise = fmt::format("IF({} < {}, {}, {})", digit, tenths * (i + 1), values[static_cast<std::size_t>(i)],
                                    otherwise);
        return otherwise;
    }

    /// With a `searcher`, some of the rows meet its conditions, which makes those indexes less attractive.
    std::string fillerFor(const Table& table, const Member* searcher, bool merges)
    {
        // An index looks worth using only if few of the rows match.
        const auto matching = std::ranges::count_if(
            m_dataGuess.rows, [&](const GuessedRow& row) { return row.table == &table && row.present; });
        const int count = merges || m_chance(matching > 3 ? 0.8 : 0.3) ? 100 : 10;
        const auto wanted = searcher ? rowsNamedBy(searcher->statement, table).front() : Values();
        Strings names;
        Strings values;
        bool firstShared = true;
        // A search with a LIMIT stops at its first match, so no filler may meet all of its conditions.
        const bool apart = merges && searcher && !searcher->statement.limit.empty() && m_chance(0.8);
        for (const auto& column : table.columns) {
            const bool indexed = table.isIndexed(column.name);
            if (column.generated || (!indexed && (column.nullable || column.hasDefault)))
                continue;
            const auto taken = takenValues(m_dataGuess.rows, table, column);
            auto value = indexed ? fillerValue(column, taken, count,
                                               apart || m_chance(isBoundedAbove(searcher, column) ? 0.8 : 0.35))
                                 : neutralValue(column);
            if (containsName(table.partitionColumns, column.name) && !taken.empty())
                value = taken.front();
            else if (const int tenths =
                         indexed && wanted.contains(column.name) ? shareMeeting(*searcher, table, column, merges) : 0;
                     tenths == 10)
                value = isSoughtByPattern(searcher->statement, column)
                            ? fmt::format("CONCAT({}, n)", wanted.at(column.name))
                            : wanted.at(column.name);
            else if (tenths > 0)
                value = inTenths(std::exchange(firstShared, false) ? "n % 10"
                                 : apart                           ? "(n + 5) % 10"
                                                                   : "n DIV 10",
                                 apart ? 1 : tenths, valuesSought(table, column), value);
            names.push_back(sql::writeName(column.name));
            values.push_back(value);
        }
        constexpr std::string_view digits =
            "(SELECT 0 n UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4\n    UNION SELECT 5 "
            "UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9)";
        return fmt::format(
            "INSERT IGNORE INTO {} ({}) /* {} */\n  SELECT {}\n  FROM {} numbers", sql::writeName(table.name),
            join(names, ", "), say("guessed: filler for the optimizer"), join(values, ", "),
            count == 10 ? std::string(digits)
                        : fmt::format("(SELECT 10 * tens.n + units.n AS n FROM {0} tens,\n    {0} units)", digits));
    }

    const KnownFacts& m_evidence;
    const DataGuess& m_dataGuess;
    Chance& m_chance;
};

} // namespace

Strings guessFiller(const KnownFacts& evidence, const DataGuess& data, Chance& chance)
{
    return FillerGuesser(evidence, data, chance).run();
}

} // namespace lockscope::reproduction
