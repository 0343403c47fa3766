#include "core/base/model/wait_graph.h"
#include "core/present/outline/histories.h"
#include "core/present/outline/lane_sources.h"

namespace lockscope::outline {
namespace {

/// A row, and where it goes among those of the other lanes.
struct TimedRow {
    Lanes::Row row;
    double time = 0;
    std::vector<Lanes::Bar> bars; ///< That start at it.
};

/// Where no log gives the true order, one that is possible: each session takes its lock before anybody waits for it.
enum Phase { UpToTheLock, AfterTheLock, UnknownTaker, Waiting };

void addEarlierRows(std::vector<TimedRow>& rows, const History& history, int lane, bool ranked)
{
    const auto first = rows.size();
    const auto count = static_cast<int>(history.statements.size());
    int firstTaker = count;
    for (const auto& held : history.held)
        firstTaker = held.taker < 0 ? firstTaker : std::min(firstTaker, held.taker);
    for (int i = 0; i < count; ++i) {
        const auto position = static_cast<std::size_t>(i);
        rows.push_back({{.lane = lane, .sql = history.statements[position], .guessed = has(history.deduced, i)},
                        static_cast<double>(ranked            ? history.ranks[position]
                                            : i <= firstTaker ? UpToTheLock
                                                              : AfterTheLock)});
    }
    // A lock that the waiting statement took itself, or that nothing explains, needs a row of its own.
    std::map<int, std::size_t> further;
    for (const auto& held : history.held) {
        if ((held.taker < 0 || held.taker == count) && further.emplace(held.taker, rows.size()).second) {
            Lanes::Row row{.lane = lane, .sql = history.waiting, .remark = say("starts")};
            if (held.taker < 0)
                row = {.kind = Lanes::Row::Kind::Unseen,
                       .lane = lane,
                       .remark = count > 0      ? say("Already locked, by an unknown statement")
                                 : history.wait ? say("Locked earlier, or by the statement below")
                                                : say("Locked by a statement that was not seen"),
                       .guessed = true};
            rows.push_back({row, ranked ? history.ranks.back() - 0.5 : static_cast<double>(UnknownTaker)});
        }
        rows[further.contains(held.taker) ? further[held.taker] : first + static_cast<std::size_t>(held.taker)]
            .bars.push_back({.lock = held.lock,
                             .lane = lane,
                             .column = held.column,
                             .granted = 0,
                             .onCycle = held.onCycle,
                             .guessed = held.guessed});
    }
}

TimedRow waitingRow(const History& history, int lane, const Frame& frame, const Lanes& lanes, bool ranked)
{
    constexpr double oneRequest = 1e-9;
    const auto& request = *frame.lock(history.wait->request);
    const bool seen = !history.waiting.empty();
    TimedRow timed{{.kind = seen ? Lanes::Row::Kind::Statement : Lanes::Row::Kind::Unseen,
                    .lane = lane,
                    .sql = history.waiting,
                    .remark = !seen                   ? say("A statement that was not seen")
                              : history.inner.empty() ? ""
                                                      : say("inside it: {}", history.inner)},
                   ranked ? history.ranks.back() : static_cast<double>(Waiting) + request.order * oneRequest};
    if (const int column = columnOf(lanes, request); column >= 0)
        timed.bars.push_back({.lock = request, .lane = lane, .column = column, .onCycle = history.onCycle});
    return timed;
}

std::vector<TimedRow> timedRows(const std::vector<History>& histories, const Frame& frame, const Lanes& lanes,
                                bool ranked)
{
    std::vector<TimedRow> rows;
    for (int lane = 0; lane < std::ssize(histories); ++lane)
        addEarlierRows(rows, histories[static_cast<std::size_t>(lane)], lane, ranked);
    std::map<int, double> lockedAt;
    for (const auto& timed : rows)
        for (const auto& bar : timed.bars)
            lockedAt[bar.column] = std::max(lockedAt[bar.column], timed.time);
    for (int lane = 0; lane < std::ssize(histories); ++lane) {
        if (const auto& history = histories[static_cast<std::size_t>(lane)]; history.wait) {
            auto& timed = rows.emplace_back(waitingRow(history, lane, frame, lanes, ranked));
            // A log tells when a statement was sent, and it may have run into the lock much later.
            if (!timed.bars.empty())
                timed.time = std::max(timed.time, lockedAt[timed.bars.front().column]);
        }
    }
    std::ranges::stable_sort(rows, {}, &TimedRow::time);
    return rows;
}

} // namespace

Lanes lanesOfMoment(const Recording& recording, int position)
{
    const auto frame = recording.frame(position);
    Lanes lanes;
    std::set<std::string> omitted;
    for (const bool cycle : {true, false})
        addWaitColumns(lanes, *frame, cycle, omitted);
    noteOmittedColumns(lanes, omitted);
    const auto [histories, leftOut] = historiesAt(recording, position, *frame, lanes);
    const bool ranked =
        std::ranges::all_of(histories, [](const History& each) { return each.ranks.size() > each.statements.size(); });
    lanes.sessions = mapped(histories, &History::session);
    for (auto& timed : timedRows(histories, *frame, lanes, ranked)) {
        for (auto& bar : timed.bars) {
            bar.asked = static_cast<int>(lanes.rows.size());
            bar.granted = bar.granted < 0 ? -1 : bar.asked;
            lanes.bars.push_back(bar);
        }
        lanes.rows.push_back(std::move(timed.row));
    }
    if (leftOut > 0)
        lanes.rows.push_back({.kind = Lanes::Row::Kind::Event, .remark = say("More sessions that wait: {}", leftOut)});
    if (recording.moment(position).deadlock >= 0)
        lanes.rows.push_back(deadlockRow(*frame));
    if (std::ranges::any_of(lanes.bars, &Lanes::Bar::guessed))
        lanes.notes.push_back(say("A dotted line is a guess: the source does not say which statement took that lock."));
    if (histories.size() > 1 && !ranked)
        lanes.notes.push_back(say("Each lane is in its true order. How the lanes interleave is not recorded."));
    return lanes;
}

} // namespace lockscope::outline
