#include "core/explore/pause_finder.h"

#include "core/sql/insert_columns.h"

#include <set>

namespace lockscope {
namespace {

constexpr std::size_t mostTraced = 100;

/// The fields on which a new record collides with another: those of a unique index, unless the server makes them up.
Row collidingFields(const Lock& lock, const sql::Statement& statement, const Catalog& catalog)
{
    const auto* table = catalog.table(lock.table);
    const auto* index = table ? table->index(lock.index) : nullptr;
    if (!index || !index->unique || lock.key.fields.size() < index->parts.size())
        return {};
    const auto madeUp = [&](const IndexPart& part) {
        const auto* column = table->column(part.column);
        return column && column->autoIncrement && !statement.insertColumns.empty() &&
               !containsName(statement.insertColumns, part.column);
    };
    Row fields(lock.key.fields.begin(), lock.key.fields.begin() + std::ssize(index->parts));
    return std::ranges::any_of(index->parts, madeUp) || has(fields, Value()) ? Row() : fields;
}

/// Which row of VALUES has these values; nothing for a statement that does not spell its rows out.
std::optional<std::size_t> rowNaming(const Row& fields, const Lock& lock, const sql::Statement& statement,
                                     const Catalog& catalog)
{
    const auto& table = *catalog.table(lock.table);
    const auto columns = sql::columnsFilledBy(statement, table);
    const auto keyColumns = table.index(lock.index)->columns();
    for (std::size_t row = 0; row < statement.insertRows.size() && sameName(statement.table(), table.name); ++row) {
        std::size_t matches = 0;
        for (std::size_t i = 0; i < std::min(columns.size(), statement.insertRows[row].size()); ++i)
            for (std::size_t k = 0; k < fields.size(); ++k)
                matches += sameName(columns[i], keyColumns[k]) &&
                                   sameName(sql::constantValue(statement.insertRows[row][i]), fields[k].value_or(""))
                               ? 1
                               : 0;
        if (matches == fields.size())
            return row;
    }
    return std::nullopt;
}

/// Whether two statements that both create the same unique keys might do so in different orders.
bool newKeysMayCross(const Probed& first, const sql::Statement& firstStatement, const Probed& second,
                     const sql::Statement& secondStatement, const Catalog& catalog)
{
    std::map<std::string, std::optional<std::size_t>> theirs;
    for (const auto& lock : second.locks)
        if (const auto fields = collidingFields(lock, secondStatement, catalog); !fields.empty())
            theirs[lock.table + lock.index + Key{fields}.identity()] =
                rowNaming(fields, lock, secondStatement, catalog);
    std::set<std::pair<std::size_t, std::size_t>> positions;
    std::set<std::string> unplaced;
    bool anyNew = false;
    for (const auto& lock : first.locks) {
        const auto fields = collidingFields(lock, firstStatement, catalog);
        const auto found =
            fields.empty() ? theirs.end() : theirs.find(lock.table + lock.index + Key{fields}.identity());
        if (found == theirs.end())
            continue;
        anyNew |= first.created.contains(lock.resource());
        if (const auto mine = rowNaming(fields, lock, firstStatement, catalog); mine && found->second)
            positions.emplace(*mine, *found->second);
        else
            unplaced.insert(found->first);
    }
    const bool sameOrder = std::ranges::is_sorted(positions, {}, &std::pair<std::size_t, std::size_t>::second);
    return anyNew && (!sameOrder || (!unplaced.empty() && unplaced.size() + positions.size() > 1));
}

/// Two plain scans of the same index in the same direction meet its records in the same order.
bool scanAlike(const Probed& first, const sql::Statement& firstStatement, const Probed& second,
               const sql::Statement& secondStatement)
{
    const auto path = [](const Probed& probed, const sql::Statement& statement) {
        std::set<std::string> indexes;
        for (const auto& lock : probed.locks)
            if (!lock.inferred)
                indexes.insert(lock.table + "." + lock.index);
        const bool scans = statement.simple() && !statement.inserts() && indexes.size() <= 2 &&
                           std::ranges::all_of(
                               probed.locks, [&](const Lock& lock) { return sameName(lock.table, statement.table()); });
        const bool throughOne = indexes.size() < 2 || std::ranges::any_of(indexes, [](const std::string& name) {
                                    return name.ends_with(".PRIMARY");
                                });
        return scans && throughOne
                   ? std::optional(std::pair(indexes, sql::mentions(statement.at(statement.orderBy), {"DESC"})))
                   : std::nullopt;
    };
    const auto mine = path(first, firstStatement);
    return mine && mine == path(second, secondStatement);
}

std::optional<PausePoint> firstCrossing(const std::vector<PausePoint>& mine, const std::vector<PausePoint>& theirs)
{
    for (auto record = mine.begin(); record != mine.end(); ++record) {
        const auto there = std::ranges::find(theirs, *record);
        if (there != theirs.end() && std::find_first_of(record + 1, mine.end(), theirs.begin(), there) != mine.end())
            return *record;
    }
    return std::nullopt;
}

} // namespace

bool PauseFinder::mayCross(const PlannedStep& first, const PlannedStep& second)
{
    const bool identical = first.step.sql == second.step.sql && sql::variablesIn(first.step.sql).empty();
    return first.locksSeveral && second.locksSeveral && !identical && first.footprint.conflictsWith(second.footprint);
}

const Probed& PauseFinder::probe(const Scenario& before, const std::string& state, const PlannedStep& step)
{
    if (!m_probes.contains({state, &step})) {
        ++m_runs;
        m_probes[{state, &step}] = locksTakenBy(m_bench, before, step.step);
    }
    return m_probes.at({state, &step});
}

const Crossing& PauseFinder::find(const Scenario& before, const std::string& state, const PlannedStep& first,
                                  const PlannedStep& second)
{
    const std::tuple key(state, &first, &second);
    if (!m_crossings.contains(key))
        m_crossings[key] = cross(before, state, first, second);
    return m_crossings.at(key);
}

Crossing PauseFinder::cross(const Scenario& before, const std::string& state, const PlannedStep& first,
                            const PlannedStep& second)
{
    const auto& mine = probe(before, state, first);
    if (mine.locks.size() < 2 && !mine.cut)
        return {};
    const auto& theirs = probe(before, state, second);
    const auto catalog = m_bench.catalog();
    Crossing crossing;
    const auto cannot = [&](const std::string& reason) {
        crossing.problem = say(
            "“{}” of {} and “{}” of {} may take the same records in different orders, but no pause can be placed: {}.",
            elide(squeeze(first.step.sql), 60), first.step.session, elide(squeeze(second.step.sql), 60),
            second.step.session, reason);
    };
    if (scanAlike(mine, first.statement, theirs, second.statement))
        return crossing;
    if (mine.cut || theirs.cut)
        cannot(say("the server does not list all of their locks"));
    if (newKeysMayCross(mine, first.statement, theirs, second.statement, *catalog))
        cannot(say("an insert of a new key stops only at a gap lock, which would stop the other insert too"));

    // The two runs were in different schemas, and may have been on different pages.
    const auto place = [](const Lock& lock) {
        return fmt::format("{}\x1f{}\x1f{}", lock.table, lock.index, lock.key.identity());
    };
    std::map<std::string, bool> exclusive;
    for (const auto& lock : theirs.locks)
        exclusive[place(lock)] |= lock.exclusive();
    std::vector<PausePoint> common;
    std::set<std::string> contested;
    for (const auto& lock : mine.locks) {
        const auto found = exclusive.find(place(lock));
        if (found == exclusive.end() || (!found->second && !lock.exclusive()) ||
            mine.created.contains(lock.resource()) || !contested.insert(found->first).second)
            continue;
        if (const auto point = pausePointOf(lock, *catalog); point && common.size() < mostTraced)
            common.push_back(*point);
    }
    if (contested.size() < 2)
        return crossing;
    // An exclusive pause on a secondary record takes its row too, so it has to be placed first.
    const auto isClustered = [&](const PausePoint& point) {
        return catalog->table(point.table) && catalog->table(point.table)->isClustered(point.index);
    };
    std::stable_partition(common.begin(), common.end(), std::not_fn(isClustered));
    const auto trace = [&](const PlannedStep& step) {
        ++m_runs;
        auto order = orderOfLocking(m_bench, before, step.step, common);
        if (step.statement.readLock == sql::ReadLock::Shared && !std::ranges::all_of(order, isClustered))
            std::ranges::copy_if(common, std::back_inserter(order),
                                 [&](const PausePoint& point) { return isClustered(point) && !has(order, point); });
        return order;
    };
    const auto firstOrder = trace(first);
    const auto secondOrder = trace(second);
    crossing.inFirst = firstCrossing(firstOrder, secondOrder);
    crossing.inSecond = firstCrossing(secondOrder, firstOrder);
    const bool traced = firstOrder.size() == contested.size() && secondOrder.size() == contested.size();
    if (!crossing.inFirst && !traced && !first.statement.skipsLocks && !second.statement.skipsLocks)
        cannot(contested.size() > mostTraced ? say("they share more than {} records", mostTraced)
                                             : say("not all of those records can be locked alone"));
    return crossing;
}

} // namespace lockscope
