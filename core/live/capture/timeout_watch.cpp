#include "core/live/capture/timeout_watch.h"

namespace lockscope {

void TimeoutWatch::recordTimeout(const PollState& thisPoll, const EndedWait& ended, bool certain)
{
    auto frame = *ended.frame;
    Strings blockers;
    for (const auto& wait : frame.waits)
        if (wait.waiter == ended.session && !wait.blocker.empty())
            addOnce(blockers, wait.blocker);
    for (auto& session : frame.sessions)
        session.victim = session.name == ended.session;
    if (!certain)
        frame.notes.push_back(
            say("The server counted a timeout just as the wait of {} ended. So this wait most likely timed out.",
                ended.session));
    const auto whom = blockers.empty() ? say("a lock") : listInWords(blockers);
    const int step = frame.session(ended.session)->step;
    ++thisPoll.journal.totals.timeouts;
    thisPoll.journal.add({.kind = MomentKind::Timeout,
                          .step = step,
                          .headline = certain ? say("{} timed out waiting for {}.", ended.session, whom)
                                              : say("{} most likely timed out waiting for {}.", ended.session, whom)},
                         std::move(frame));
}

void TimeoutWatch::poll(const PollState& thisPoll, const std::shared_ptr<const Frame>& earlier, const Frame& now,
                        std::uint64_t serverCount)
{
    m_unmatchedTimeouts +=
        static_cast<std::int64_t>(serverCount - std::min(std::exchange(m_serverCount, serverCount), serverCount));
    for (const auto& session : earlier->sessions) {
        const auto* current = now.session(session.name);
        if (session.activity == Activity::Waiting &&
            (!current || current->activity != Activity::Waiting || current->waitSeconds < session.waitSeconds))
            m_ended.push_back({session.name, earlier});
    }
    // The longest waits are the likeliest to have timed out.
    const auto waited = [](const EndedWait& ended) { return ended.frame->session(ended.session)->waitSeconds; };
    std::ranges::stable_sort(m_ended, std::greater(), waited);
    constexpr std::size_t mostExamined = 32;
    m_ended.resize(std::min(m_ended.size(), mostExamined));
    thisPoll.history.refresh(mapped(m_ended, &EndedWait::session));

    // The count and the end of the wait can show in different polls, in either order.
    constexpr int pollsToMatch = 2;
    for (const bool byHistory : {true, false}) {
        std::erase_if(m_ended, [&](EndedWait& ended) {
            const auto& state = *ended.frame->session(ended.session);
            const auto* wait =
                findIf(ended.frame->waits, [&](const Wait& each) { return each.waiter == ended.session; });
            const auto* request = wait ? ended.frame->lock(wait->request) : nullptr;
            const bool inInnoDb = !request || request->kind < LockKind::Metadata;
            auto& statements = thisPoll.history.of(ended.session).statements();
            const auto seen = std::find_if(statements.rbegin(), statements.rend(), [&](const SeenStatement& each) {
                return state.step != 0 ? each.step == state.step : isSameStatement(state.sql, each.sql);
            });
            if (seen != statements.rend() && seen->step != 0)
                thisPoll.journal.putStep(ended.session, *seen);
            const bool resultKnown =
                seen != statements.rend() && !seen->running && (seen->affected || seen->error != 0);
            const bool timedOut =
                byHistory ? resultKnown && seen->error == lockTimeoutError
                          : inInnoDb && m_unmatchedTimeouts > 0 && (seen == statements.rend() || !seen->running);
            if (timedOut) {
                m_unmatchedTimeouts -= inInnoDb ? 1 : 0;
                recordTimeout(thisPoll, ended, byHistory);
            }
            return timedOut || (byHistory ? resultKnown : ++ended.polls > pollsToMatch);
        });
    }
    m_unmatchedPolls = m_unmatchedTimeouts == 0 ? 0 : m_unmatchedPolls + 1;
    if (m_unmatchedPolls <= pollsToMatch)
        return;
    if (const auto unseen = std::exchange(m_unmatchedTimeouts, 0); unseen > 0) {
        thisPoll.journal.totals.timeouts += static_cast<std::uint64_t>(unseen);
        thisPoll.journal.totals.unseenTimeouts += static_cast<std::uint64_t>(unseen);
        thisPoll.journal.addGap(
            say("The server counted {} that began and ended between two polls.",
                counted(static_cast<std::size_t>(unseen), "lock wait timeout", "lock wait timeouts")),
            CaptureEvent::Kind::Missed);
    }
}

void TimeoutWatch::forgetSteps()
{
    for (auto& ended : m_ended)
        ended.frame = withoutSteps(*ended.frame);
}

} // namespace lockscope
