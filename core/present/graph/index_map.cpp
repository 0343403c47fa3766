#include "core/present/graph/index_map.h"

#include "core/present/graph/lock_graph.h"

#include <unordered_map>

namespace lockscope {
namespace {

using Cell = IndexRow::Cell;
using Cells = std::vector<Cell>;

constexpr std::size_t comfortableCells = 11;
constexpr std::size_t mostCells = 400;
constexpr std::size_t mostLanes = 8;
/// How many records show at each end of an index in which nothing is locked.
constexpr std::size_t quietEnds = 2;

void addUnknown(Cells& cells)
{
    if (cells.empty() || cells.back().kind != Cell::Kind::Unknown)
        cells.push_back({Cell::Kind::Unknown, "…"});
}

/// Finds keys in a strip. A scan's locks come in index order, so most are found right after the one before.
class RecordFinder {
public:
    explicit RecordFinder(const IndexStrip* strip) : m_strip(strip) {}

    std::optional<std::size_t> find(const Key& key)
    {
        if (!m_strip)
            return std::nullopt;
        const auto& records = m_strip->records;
        if (m_next < records.size() && records[m_next].key.fields == key.fields)
            return m_next++;
        if (m_byKey.empty()) {
            m_byKey.reserve(records.size());
            for (std::size_t i = 0; i < records.size(); ++i)
                m_byKey[records[i].key.identity()] = i;
        }
        const auto known = m_byKey.find(key.identity());
        if (known == m_byKey.end())
            return std::nullopt;
        m_next = known->second + 1;
        return known->second;
    }

private:
    const IndexStrip* m_strip;
    std::size_t m_next = 0;
    std::unordered_map<std::string, std::size_t> m_byKey;
};

/// Puts every lock on a cell, and makes the cells that the strip lacks.
Cells placeLocks(const IndexStrip* strip, const std::vector<int>& locks, const Frame& frame,
                 const std::vector<RecordField>& fields)
{
    Cells listed;
    listed.reserve(strip ? strip->records.size() : 0);
    for (std::size_t i = 0; strip && i < strip->records.size(); ++i)
        listed.push_back({.record = strip->records[i]});
    RecordFinder finder(strip);
    Cells extra;
    std::unordered_map<std::string, std::size_t> byResource;
    Cell end{Cell::Kind::End, "+∞", {.key = {.supremum = true}}};
    for (const int position : locks) {
        const auto& lock = *frame.lock(position);
        if (lock.key.supremum) {
            // Where a page ends is unknown, and the gap there is locked through the next record as well.
            if (!lock.innerPage)
                end.locks.push_back(position);
        } else if (const auto known = finder.find(lock.key)) {
            listed[*known].locks.push_back(position);
        } else {
            const auto [slot, isNew] = byResource.try_emplace(lock.resource(), extra.size());
            if (isNew)
                extra.push_back(
                    {.record = {lock.key, lock.deleteMarked ? RecordState::Deleted : RecordState::Committed, false}});
            extra[slot->second].locks.push_back(position);
        }
    }
    const auto before = [&](const Cell& a, const Cell& b) {
        return a.record.key.known() && (!b.record.key.known() || compareKeys(a.record.key, b.record.key, fields) < 0);
    };
    if (!std::ranges::is_sorted(extra, before))
        std::ranges::stable_sort(extra, before);
    Cells cells;
    cells.reserve(2 * (listed.size() + extra.size() + 1));
    auto next = extra.begin();
    const auto add = [&](Cell& cell) {
        if (!cell.record.adjacent)
            addUnknown(cells);
        cells.push_back(std::move(cell));
    };
    for (auto& cell : listed) {
        while (next != extra.end() && before(*next, cell))
            add(*next++);
        add(cell);
    }
    std::for_each(next, extra.end(), add);
    if (!strip || !strip->reachesEnd)
        addUnknown(cells);
    cells.push_back(std::move(end));
    return cells;
}

bool lockedAlike(const Cell& a, const Cell& b, const Frame& frame)
{
    return std::ranges::equal(a.locks, b.locks, [&](int first, int second) {
        const auto& x = *frame.lock(first);
        const auto& y = *frame.lock(second);
        return x.granted && y.granted && x.session == y.session && x.kind == y.kind && x.mode == y.mode &&
               x.inferred == y.inferred;
    });
}

/// An `open` fold has stretches that the source does not show, so a small count would say nothing about its size.
std::string foldLabel(std::size_t count, bool open)
{
    constexpr std::size_t tellingCount = 10;
    return !open ? say("{} records", count) : count < tellingCount ? "…" : say("{} or more records", count);
}

/// Of each run of records that are locked alike, only the ends stay.
Cells foldRuns(Cells cells, const Frame& frame, bool anyLock)
{
    Cells folded;
    const std::size_t kept = anyLock ? 1 : quietEnds;
    for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
        std::vector<std::size_t> run{first};
        // Records that are locked alike may have unknown stretches between them.
        for (end = first + 1; cells[first].kind == Cell::Kind::Record && end < cells.size(); ++end) {
            if (cells[end].kind == Cell::Kind::Record && lockedAlike(cells[first], cells[end], frame))
                run.push_back(end);
            else if (cells[end].kind != Cell::Kind::Unknown || cells[first].locks.empty())
                break;
        }
        end = run.back() + 1;
        const bool quiet = anyLock && cells[first].locks.empty();
        const auto head = quiet && first == 0 ? 0 : kept;
        const auto tail = quiet && end + 1 == cells.size() && cells.back().locks.empty() ? 0 : kept;
        const bool folds = run.size() > head + tail + 2;
        for (auto i = first; i < end; ++i) {
            if (folds && i == run[head]) {
                const auto count = run.size() - head - tail;
                const bool open = run[head + count - 1] - i >= count;
                folded.push_back({Cell::Kind::Fold, foldLabel(count, open), {}, cells[i].locks, count});
                i = run[head + count - 1];
            } else {
                folded.push_back(std::move(cells[i]));
            }
        }
    }
    return folded;
}

/// The cells that must stay in sight: waits, and the locks of sessions that have only a few here.
std::vector<bool> tellingCells(const Cells& cells, const Frame& frame)
{
    constexpr int few = 3;
    std::map<std::string, int> counts;
    for (const auto& cell : cells)
        for (const int position : cell.locks)
            ++counts[frame.lock(position)->session];
    std::vector<bool> telling(cells.size());
    const auto keepAround = [&](std::size_t at) {
        for (auto i = at == 0 ? 0 : at - 1; i < std::min(at + 2, cells.size()); ++i)
            telling[i] = true;
    };
    for (std::size_t i = 0; i < cells.size(); ++i)
        for (const int position : cells[i].locks)
            if (const auto& lock = *frame.lock(position); !lock.granted || counts[lock.session] <= few)
                keepAround(i);
    if (std::ranges::count(telling, true) == 0) {
        keepAround(1);
        keepAround(cells.size() - 3);
    }
    return telling;
}

/// Scattered locks leave no runs to fold. Then whole stretches away from the telling cells fold, locked or not.
Cells foldStretches(Cells cells, const Frame& frame)
{
    if (cells.size() <= comfortableCells)
        return cells;
    const auto telling = tellingCells(cells, frame);
    Cells folded;
    for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
        for (end = first; !telling[end] && cells[end].kind != Cell::Kind::End;)
            ++end;
        if (end - first < 2) {
            folded.push_back(std::move(cells[first]));
            end = first + 1;
            continue;
        }
        Cell fold{.kind = Cell::Kind::Fold, .count = 0, .mixed = true};
        bool open = false;
        Strings sessions;
        for (auto i = first; i < end; ++i) {
            open |= cells[i].kind == Cell::Kind::Unknown;
            fold.count += cells[i].kind == Cell::Kind::Unknown ? 0 : cells[i].count;
            for (const int position : cells[i].locks) {
                if (!has(sessions, frame.lock(position)->session))
                    fold.locks.push_back(position);
                addOnce(sessions, frame.lock(position)->session);
            }
        }
        fold.label = foldLabel(fold.count, open);
        folded.push_back(std::move(fold));
    }
    return folded;
}

/// Keeps the stretch around the first wait, when even the folded row is too long to draw.
void limitCells(Cells& cells, const Frame& frame)
{
    if (cells.size() <= mostCells)
        return;
    const auto* waited = findIf(cells, [&](const Cell& cell) {
        return std::ranges::any_of(cell.locks, [&](int position) { return !frame.lock(position)->granted; });
    });
    const auto first = waited ? std::max<std::ptrdiff_t>(0, waited - cells.data() - std::ptrdiff_t{mostCells / 2}) : 0;
    if (first > 0) {
        cells.erase(cells.begin() + 1, cells.begin() + first);
        cells.front() = {Cell::Kind::Unknown, say("not drawn")};
    }
    if (cells.size() > mostCells) {
        cells.resize(mostCells);
        cells.back() = {Cell::Kind::Unknown, say("not drawn")};
    }
}

Strings lanesOf(const std::vector<int>& locks, const Frame& frame)
{
    Strings sessions;
    for (const bool granted : {true, false})
        for (const int position : locks)
            if (frame.lock(position)->granted == granted && sessions.size() < (granted ? mostLanes - 2 : mostLanes))
                addOnce(sessions, frame.lock(position)->session);
    std::ranges::stable_sort(sessions, {}, [&](const std::string& name) {
        return std::ranges::find(frame.sessions, name, &SessionState::name) - frame.sessions.begin();
    });
    return sessions;
}

std::size_t countSessions(const std::vector<int>& locks, const Frame& frame)
{
    std::set<std::string_view> sessions;
    for (const int position : locks)
        sessions.insert(frame.lock(position)->session);
    return sessions.size();
}

} // namespace

std::string IndexRow::id() const
{
    return place.container();
}

std::vector<IndexRow> buildIndexMap(const Frame& frame, const Catalog& catalog, const IndexMapOptions& options)
{
    struct Material {
        Lock place;
        const IndexStrip* strip = nullptr;
        std::vector<int> locks;
    };
    std::vector<Material> indexes;
    for (const auto& strip : frame.strips)
        indexes.push_back({{.table = strip->table, .partition = strip->partition, .index = strip->index}, strip.get()});
    const auto shown = shownLocks(frame, options.exclusiveOnly);
    for (int i = 0; i < std::ssize(frame.locks); ++i) {
        const auto& lock = *frame.lock(i);
        if (!lock.onRecord() || !shown[static_cast<std::size_t>(i)])
            continue;
        auto* index = findIf(indexes, [&](const Material& each) {
            return each.place.index == lock.index && each.place.table == lock.table &&
                   each.place.partition == lock.partition && (each.strip || each.place.schema == lock.schema);
        });
        if (!index) {
            indexes.push_back(
                {{.schema = lock.schema, .table = lock.table, .partition = lock.partition, .index = lock.index}});
            index = &indexes.back();
        }
        index->locks.push_back(i);
    }
    std::ranges::stable_sort(indexes, {}, [&](const Material& index) {
        return std::pair(index.locks.empty(),
                         std::ranges::all_of(index.locks, [&](int position) { return frame.lock(position)->granted; }));
    });
    return mapped(indexes, [&](const Material& index) {
        const auto fields = fieldsOf(index.place, catalog);
        IndexRow row{index.place, join(mapped(fields, &RecordField::name), ", "),
                     placeLocks(index.strip, index.locks, frame, fields), lanesOf(index.locks, frame)};
        row.sessionsLeftOut = countSessions(index.locks, frame) - row.sessions.size();
        if (!options.unfolded.contains(row.id()))
            row.cells = foldStretches(foldRuns(std::move(row.cells), frame, !index.locks.empty()), frame);
        limitCells(row.cells, frame);
        for (auto& cell : row.cells)
            if (cell.kind == Cell::Kind::Record)
                cell.label = keyText(cell.record.key, fields, false);
        return row;
    });
}

} // namespace lockscope
