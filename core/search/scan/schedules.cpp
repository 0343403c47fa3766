#include "core/search/scan/schedules.h"

#include "core/run/replay/counters.h"

namespace lockscope::scan {
namespace {

/// Of a long loop or a long list, the first and the last few stand for all.
template <typename Item>
std::vector<Item> bothEnds(std::vector<Item> items, std::ptrdiff_t each)
{
    if (std::ssize(items) > 2 * each)
        items.erase(items.begin() + each, items.end() - each);
    return items;
}

bool contests(const LockedTables& reach, const Profile& other, const Catalog& catalog, bool inside)
{
    return findIf(other.reach.places, [&](const LockedTables& theirs) {
        return (!inside || reach.manyRows || theirs.manyRows) && !reach.contested(theirs, catalog).empty();
    });
}

bool needsCounting(const Line& line, const LockedTables& reach, const Profile& other, const Catalog& catalog)
{
    const auto takesSeveral = [&](const LockedTables& theirs) {
        return theirs.manyRows && !reach.contested(theirs, catalog).empty();
    };
    return reach.manyRows && findIf(other.reach.places, takesSeveral) &&
           lockscope::needsCounting(*line.logged, sql::reachOf(line.logged->text, catalog));
}

std::vector<PausePoint> countedStops(const Line& line, const Catalog& catalog)
{
    constexpr int stopsInPrograms = 5;
    std::vector<PausePoint> points;
    const bool programs = sql::reachOf(line.logged->text, catalog).runsPrograms();
    const auto rows = line.logged->nested || line.logged->changes() ? 3 : std::ssize(line.logged->insertRows);
    // An INSERT ... SELECT holds what it has read before it writes its first row.
    for (int row = line.logged->nested ? 1 : 2; row <= rows; ++row)
        points.push_back(PausePoint::before(Counted::Rows, row));
    points = bothEnds(std::move(points), 4);
    for (int number = 1; programs && number <= stopsInPrograms; ++number)
        points.insert(points.end(), {PausePoint::before(Counted::Statements, number),
                                     PausePoint::before(Counted::Writes, number + 1)});
    return points;
}

/// The records of a line that one statement of the other locks too, if either of the two locks more than that one.
std::vector<PausePoint> contestedRecords(const Opponent& first, std::size_t line, const Opponent& second,
                                         const Catalog& catalog)
{
    std::vector<PausePoint> points;
    const auto& own = first.solo->locks[line];
    for (std::size_t i = 0; i < second.solo->locks.size(); ++i) {
        const auto& theirs = second.solo->locks[i];
        if (own.size() + theirs.size() < 3 || !(first.reachAt(line).manyRows || second.reachAt(i).manyRows))
            continue;
        std::map<std::string, bool> exclusive;
        for (const auto& lock : theirs)
            if (lock.coversRecord())
                exclusive[lock.resource()] |= lock.exclusive();
        std::vector<const Lock*> contested;
        for (const auto& lock : own)
            if (const auto same = exclusive.find(lock.resource());
                same != exclusive.end() && (same->second || lock.exclusive()))
                contested.push_back(&lock);
        for (const auto* lock : bothEnds(std::move(contested), 2))
            if (const auto point = pausePointOf(*lock, catalog))
                addOnce(points, *point);
    }
    return bothEnds(std::move(points), 2);
}

} // namespace

std::vector<std::size_t> stopsBetweenStatements(const Opponent& first, const Opponent& second, const Catalog& catalog)
{
    std::map<std::size_t, std::vector<std::size_t>> byPlace;
    std::size_t last = 0;
    for (std::size_t i = 0; i < first.request->lines.size(); ++i)
        if (contests(first.reachAt(i), *second.profile, catalog, false))
            byPlace[first.request->lines[i].place].push_back(last = i + 1);
    std::vector<std::size_t> stops;
    for (auto& [place, rounds] : byPlace)
        std::ranges::copy(bothEnds(std::move(rounds), 6), std::back_inserter(stops));
    std::erase(stops, last);
    std::ranges::sort(stops, std::greater());
    return stops;
}

std::vector<Advance> stopsInsideStatements(const Opponent& first, const Opponent& second, const Catalog& catalog)
{
    std::vector<Advance> turns;
    std::map<std::size_t, int> rounds;
    for (std::size_t i = 0; i < first.request->lines.size(); ++i) {
        const auto& line = first.request->lines[i];
        if (!contests(first.reachAt(i), *second.profile, catalog, true) || ++rounds[line.place] > 2)
            continue;
        auto points = line.logged->skipsLocks ? std::vector<PausePoint>{} : contestedRecords(first, i, second, catalog);
        if (needsCounting(line, first.reachAt(i), *second.profile, catalog))
            std::ranges::copy(countedStops(line, catalog), std::back_inserter(points));
        for (auto& point : points)
            turns.push_back({.lines = i + 1, .pause = std::move(point)});
    }
    return turns;
}

std::vector<std::vector<Advance>> stopsAtSharedGaps(const Opponent& first, const Opponent& second,
                                                    const Catalog& catalog)
{
    std::vector<std::vector<Advance>> schedules;
    std::set<std::pair<std::size_t, std::size_t>> places;
    for (std::size_t i = 0; i < first.request->lines.size(); ++i) {
        const auto& own = first.solo->locks[i];
        const auto* duplicate = findIf(own, std::mem_fn(&Lock::coversRecord));
        const auto pause =
            duplicate && first.request->lines[i].logged->inserts() ? pausePointOf(*duplicate, catalog) : std::nullopt;
        const auto isOnOwnGap = [&](const Lock& theirs) {
            return theirs.coversGap() && findIf(own, [&](const Lock& each) {
                       return each.kind == LockKind::Gap && each.resource() == theirs.resource();
                   });
        };
        for (std::size_t j = 0; pause && j < second.request->lines.size(); ++j) {
            const auto& line = second.request->lines[j];
            if (!findIf(second.solo->locks[j], isOnOwnGap) ||
                !places.emplace(first.request->lines[i].place, line.place).second)
                continue;
            const Advance rest{.lines = i + 1, .pause = pause};
            schedules.push_back({rest, {.lines = j + 1}});
            if (needsCounting(line, second.reachAt(j), *first.profile, catalog))
                for (const auto& point : countedStops(line, catalog))
                    schedules.push_back({rest, {.lines = j + 1, .pause = point}});
        }
    }
    return schedules;
}

Strings statementsToCount(const Profile& first, const Profile& second, const Catalog& catalog)
{
    Strings statements;
    // The last run is the longest, so its lists have several rows if any has.
    for (const auto& line : first.runs.back().lines)
        if (needsCounting(line, first.reach.places[line.place], second, catalog))
            statements.push_back(line.logged->text);
    return statements;
}

bool meetInsideStatements(const Profile& a, const Profile& b, const Catalog& catalog)
{
    return findIf(a.reach.places, [&](const LockedTables& reach) { return contests(reach, b, catalog, true); });
}

} // namespace lockscope::scan
