#include "core/fix/verify/round.h"

namespace lockscope {

Round::Round(Workbench& bench, const Scenario& scenario, const Strings& sessions)
    : m_recording{.catalog = bench.catalog()}, m_driver(bench, m_recording, scenario.usesResultVariables(), {})
{
    for (const auto& session : sessions) {
        auto& steps = m_sessions.emplace_back(Session{&m_driver.player(session)}).remaining;
        for (const auto& step : scenario.steps)
            if (step.session == session && !step.isResume())
                steps.push_back({.session = session, .sql = step.sql, .condition = step.condition, .note = step.note});
    }
}

bool Round::run()
{
    for (sendNext(m_sessions.size()); std::ranges::any_of(m_driver.players(), &Player::busy);
         sendNext(m_sessions.size())) {
        if (m_driver.awaitEnd())
            continue;
        const auto waits = m_driver.settle(false).waits;
        if (m_driver.anyEnded())
            continue;
        if (std::ranges::none_of(m_driver.players(), &Player::willTimeOut)) {
            m_driver.close(waits);
            return false;
        }
        m_driver.awaitTimeout();
    }
    return true;
}

bool Round::runTimed(int headStart, bool lastRepeats, Seconds limit)
{
    m_handlesErrors = true;
    const auto start = Clock::now();
    auto& last = m_sessions.back();
    const auto program = last.remaining;
    const auto isAtWork = [](const Session& each) { return each.player->busy() || !each.remaining.empty(); };
    while (findIf(m_sessions, isAtWork) && Clock::now() - start < limit) {
        if (lastRepeats && last.remaining.empty() && std::any_of(m_sessions.begin(), m_sessions.end() - 1, isAtWork))
            last.remaining = program;
        sendNext(std::ssize(steps()) <= headStart ? 1 : m_sessions.size());
        m_driver.awaitEnd();
    }
    const bool ended = !findIf(m_sessions, isAtWork);
    sendNext(0);
    return ended;
}

void Round::sendNext(std::size_t count)
{
    const auto ended = m_driver.takeEnded();
    for (std::size_t i = 0; i < m_sessions.size(); ++i) {
        auto& [player, remaining, sentAt] = m_sessions[i];
        if (has(ended, player->number)) {
            m_times[static_cast<std::size_t>(player->number) - 1] = Clock::now() - sentAt;
            if (!m_handlesErrors && isConflictError(m_recording.step(player->number)->error))
                remaining = {{.session = player->name, .sql = "ROLLBACK"}};
        }
        if (i >= count || player->busy() || remaining.empty())
            continue;
        const int number = static_cast<int>(m_recording.steps.size()) + 1;
        m_recording.steps.push_back(
            {.number = number, .session = player->name, .sql = remaining.front().sql, .note = remaining.front().note});
        m_times.emplace_back();
        sentAt = Clock::now();
        m_driver.send(remaining.front(), number, {});
        remaining.pop_front();
    }
}

} // namespace lockscope
