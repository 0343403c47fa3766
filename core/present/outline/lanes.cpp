#include "core/base/model/wait_graph.h"
#include "core/present/outline/lane_sources.h"

#include <climits>

namespace lockscope {
namespace {

/// Up to this many rows fit on a screen as they are.
constexpr std::size_t fewRows = 11;

std::vector<bool> tellingRows(const Lanes& lanes)
{
    auto telling = mapped(
        lanes.rows, [](const Lanes::Row& row) { return row.kind != Lanes::Row::Kind::Statement || row.alarming; });
    for (const auto& bar : lanes.bars)
        for (const int row : {bar.asked, bar.granted, bar.freed})
            if (row >= 0)
                telling[static_cast<std::size_t>(row)] = true;
    telling.back() = true;
    return telling;
}

void foldQuietRuns(Lanes& lanes, const std::set<std::string>& unfolded)
{
    if (lanes.rows.size() <= fewRows)
        return;
    const auto telling = tellingRows(lanes);
    std::vector<Lanes::Row> rows;
    std::vector<int> places;
    for (std::size_t first = 0, end = 0; first < lanes.rows.size(); first = end) {
        for (end = first + 1; !telling[first] && !telling[end];)
            ++end;
        const auto id = end - first > 1 ? fmt::format("rows from {}", first) : "";
        lanes.rows[first].fold = id;
        const bool folds = !id.empty() && !unfolded.contains(id);
        if (folds)
            rows.push_back({.kind = Lanes::Row::Kind::Fold,
                            .moment = lanes.rows[first].moment,
                            .fold = id,
                            .counts = std::vector<int>(lanes.sessions.size())});
        for (auto i = first; i < end; ++i) {
            if (folds) {
                ++rows.back().counts[static_cast<std::size_t>(lanes.rows[i].lane)];
                rows.back().steps.push_back(lanes.rows[i].step);
            } else {
                rows.push_back(std::move(lanes.rows[i]));
            }
            places.push_back(static_cast<int>(rows.size()) - 1);
        }
    }
    lanes.rows = std::move(rows);
    for (auto& bar : lanes.bars)
        for (int* row : {&bar.asked, &bar.granted, &bar.freed})
            *row = *row < 0 ? -1 : places[static_cast<std::size_t>(*row)];
}

/// A few sessions keep their sides in every column. Many share the tracks, or the columns would not be thin.
void assignTracks(Lanes& lanes)
{
    // The rest of a long queue shares the last track.
    const auto mostTracks = std::clamp<std::size_t>(24 / std::max<std::size_t>(1, lanes.columns.size()), 3, 6);
    const bool ownTracks = lanes.sessions.size() <= 3;
    std::ranges::stable_sort(lanes.bars, {},
                             [&](const Lanes::Bar& bar) { return std::pair(ownTracks ? bar.lane : 0, bar.asked); });
    std::vector<std::vector<const Lanes::Bar*>> latest(lanes.columns.size());
    for (auto& bar : lanes.bars) {
        auto& tracks = latest[static_cast<std::size_t>(bar.column)];
        auto* free = findIf(tracks, [&](const Lanes::Bar* last) {
            return last->freed >= 0 && last->freed < bar.asked && (!ownTracks || last->lane == bar.lane);
        });
        free = free ? free : tracks.size() < mostTracks ? &tracks.emplace_back() : &tracks.back();
        *free = &bar;
        bar.track = static_cast<int>(free - tracks.data());
        lanes.columns[static_cast<std::size_t>(bar.column)].tracks = static_cast<int>(tracks.size());
    }
}

/// Keeps each bar where it will stand once the later ones are there too.
void adoptTracks(Lanes& lanes, const Lanes& whole)
{
    std::vector<bool> taken(whole.bars.size());
    for (auto& bar : lanes.bars) {
        const auto* twin = findIf(whole.bars, [&](const Lanes::Bar& each) {
            return each.column == bar.column && each.lane == bar.lane &&
                   !taken[static_cast<std::size_t>(&each - whole.bars.data())];
        });
        if (twin) {
            taken[static_cast<std::size_t>(twin - whole.bars.data())] = true;
            bar.track = twin->track;
        }
    }
    for (std::size_t i = 0; i < whole.columns.size(); ++i)
        lanes.columns[i].tracks = std::max(lanes.columns[i].tracks, whole.columns[i].tracks);
    lanes.rowsToCome = std::max(whole.rows.size(), lanes.rows.size()) - lanes.rows.size();
}

/// From left to right in the order in which they were first locked, so that an opposite order shows as a crossing.
void orderColumns(Lanes& lanes)
{
    std::vector<std::pair<int, int>> firsts;
    firsts.reserve(lanes.columns.size());
    for (int i = 0; i < std::ssize(lanes.columns); ++i)
        firsts.emplace_back(INT_MAX, i);
    for (const auto& bar : lanes.bars) {
        auto& first = firsts[static_cast<std::size_t>(bar.column)].first;
        first = std::min(first, bar.asked);
    }
    std::erase_if(firsts, [](const auto& each) { return each.first == INT_MAX; });
    std::ranges::sort(firsts);
    lanes.columns =
        mapped(firsts, [&](const auto& each) { return lanes.columns[static_cast<std::size_t>(each.second)]; });
    for (auto& bar : lanes.bars)
        bar.column =
            static_cast<int>(std::ranges::find(firsts, bar.column, &std::pair<int, int>::second) - firsts.begin());
}

} // namespace

int outline::columnOf(const Lanes& lanes, const Lock& lock)
{
    const auto* column = findIf(lanes.columns, [&](const Lanes::Column& each) {
        return each.lock.key.fields == lock.key.fields && each.lock.sameContainer(lock) &&
               each.lock.resource() == lock.resource();
    });
    return column ? static_cast<int>(column - lanes.columns.data()) : -1;
}

void outline::addWaitColumns(Lanes& lanes, const Frame& frame, bool cycle, std::set<std::string>& omitted)
{
    const auto members = findCycle(frame.waits);
    for (const auto& wait : frame.waits) {
        const auto* request = frame.lock(wait.request);
        if (!request || onCycle(wait, members) != cycle)
            continue;
        if (const int known = columnOf(lanes, *request); known >= 0)
            lanes.columns[static_cast<std::size_t>(known)].onCycle |= cycle;
        else if (lanes.columns.size() < mostColumns)
            lanes.columns.push_back({*request, request->kind == LockKind::InsertIntention, cycle});
        else
            omitted.insert(request->resource());
    }
}

void outline::noteOmittedColumns(Lanes& lanes, const std::set<std::string>& omitted)
{
    if (!omitted.empty())
        lanes.notes.push_back(
            say("Further records that somebody waited for, and that have no column: {}.", omitted.size()));
}

Lanes::Row outline::deadlockRow(const Frame& frame)
{
    const auto* victim = findIf(frame.sessions, [](const SessionState& each) { return each.victim; });
    return {.kind = Lanes::Row::Kind::Event,
            .remark = victim ? say("Deadlock: the server rolls back {}", victim->name) : say("Deadlock"),
            .alarming = true};
}

Lanes buildLanes(const Recording& recording, int position, const std::set<std::string>& unfolded)
{
    if (recording.size() == 0)
        return {};
    const auto whole = recording.preview ? buildLanes(*recording.preview, 0) : Lanes();
    auto lanes = recording.source == Source::Replay ? outline::lanesOfReplay(recording, whole.columns)
                                                    : outline::lanesOfMoment(recording, position);
    foldQuietRuns(lanes, unfolded);
    if (whole.columns.empty())
        orderColumns(lanes);
    assignTracks(lanes);
    adoptTracks(lanes, whole);
    return lanes;
}

std::string columnName(const Lanes::Column& column, const Catalog& catalog)
{
    const auto& lock = column.lock;
    if (!lock.onRecord())
        return std::string(kindName(lock.kind));
    if (lock.key.supremum)
        return say("gap at the end");
    const auto key = keyText(lock.key, fieldsOf(lock, catalog), true);
    return column.gap ? say("gap before {}", key) : key;
}

} // namespace lockscope
