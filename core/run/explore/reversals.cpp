#include "core/run/explore/reversals.h"

namespace lockscope {
namespace {

/// For each session, one more than the position of its last event that has to come earlier.
using Clock = std::vector<std::size_t>;

void advance(Clock& clock, const Clock& other)
{
    std::ranges::transform(clock, other, clock.begin(), [](std::size_t a, std::size_t b) { return std::max(a, b); });
}

/// The sessions that can start the events after `first` that do not depend on it, followed by `second`.
std::vector<std::size_t> starters(const std::vector<Event>& events, const std::vector<Clock>& clocks, std::size_t first,
                                  std::size_t second)
{
    const auto precedes = [&](std::size_t a, std::size_t b) { return clocks[b][events[a].session] > a; };
    std::vector<std::size_t> firstOfSessions;
    std::vector<std::size_t> sessions;
    for (auto i = first + 1; i <= second; ++i) {
        if ((i != second && precedes(first, i)) ||
            findIf(firstOfSessions, [&](std::size_t each) { return events[each].session == events[i].session; }))
            continue;
        if (std::ranges::none_of(firstOfSessions, [&](std::size_t each) { return precedes(each, i); }))
            sessions.push_back(events[i].session);
        firstOfSessions.push_back(i);
    }
    return sessions;
}

} // namespace

std::vector<Reversal> findReversals(const std::vector<Event>& events, std::size_t sessionCount)
{
    std::vector<Reversal> reversals;
    std::vector<Clock> clocks;
    // What has to happen before each session can send its next step.
    std::vector<Clock> ready(sessionCount, Clock(sessionCount));
    // Whatever order follows a deadlock, the outcome is that deadlock.
    for (std::size_t now = 0; now < events.size() && (now == 0 || !events[now - 1].deadlocked); ++now) {
        const auto& event = events[now];
        auto clock = ready[event.session];
        std::vector<std::size_t> rivals;
        std::optional<std::size_t> handover;
        for (auto earlier = event.touched.empty() ? 0 : now; earlier-- > 0;) {
            if (clock[events[earlier].session] > earlier)
                continue;
            if (events[earlier].touched.conflictsWith(event.touched)) {
                rivals.push_back(earlier);
                advance(clock, clocks[earlier]);
            } else if (!handover && !event.waited && events[earlier].touched.handsOverTo(event.taken)) {
                handover = earlier;
            }
        }
        clock[event.session] = now + 1;
        clocks.push_back(clock);
        for (const auto rival : rivals)
            reversals.push_back({rival, starters(events, clocks, rival, now)});
        ready[event.session] = clock;
        // The step could have been sent before the lock was free, but its session could not have gone on.
        if (handover)
            advance(ready[event.session], clocks[*handover]);
        for (const auto woken : event.woken)
            advance(ready[woken], clock);
    }
    return reversals;
}

} // namespace lockscope
