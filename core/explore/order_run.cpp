#include "core/explore/order_run.h"

namespace lockscope {

OrderRun::OrderRun(Workbench& bench, const Scenario& scenario, const std::vector<Program>& programs,
                   std::int64_t timestamp)
    : m_scenario(scenario), m_programs(programs),
      m_replayer(bench, {.title = scenario.title, .setup = scenario.setup, .checks = scenario.checks},
                 {.frames = false, .setsResultVariables = scenario.usesResultVariables(), .timestamp = timestamp}),
      m_sessions(programs.size())
{
}

bool OrderRun::isFree(std::size_t session) const
{
    const auto& state = m_sessions[session];
    return !state.stopped && state.running == 0 && state.position < m_programs[session].steps.size();
}

std::vector<std::size_t> OrderRun::freeSessions()
{
    for (;; absorbEnded()) {
        std::vector<std::size_t> free;
        for (std::size_t i = 0; i < m_sessions.size(); ++i)
            if (isFree(i))
                free.push_back(i);
        if (!free.empty() || !m_replayer.waitOutTimeout())
            return free;
    }
}

void OrderRun::send(std::size_t session, const std::optional<PausePoint>& pause)
{
    auto step = nextOf(session).step;
    step.pause = pause;
    m_replayer.play(std::move(step));
    ++m_sessions[session].position;
    m_sessions[session].running = m_replayer.recording().steps.back().number;
}

Footprint OrderRun::absorbEnded()
{
    Footprint touched;
    for (std::size_t i = 0; i < m_sessions.size(); ++i) {
        auto& session = m_sessions[i];
        const auto* record = m_replayer.recording().step(session.running);
        if (!record || record->status == StepStatus::Waiting)
            continue;
        session.running = 0;
        const auto& planned = m_programs[i].steps[session.position - 1];
        if (record->status == StepStatus::Skipped) {
            if (sql::mentions(planned.step.condition, {"SELECT", "GET_LOCK", "IS_FREE_LOCK", "IS_USED_LOCK"}))
                touched.add(planned.footprint);
            continue;
        }
        const bool inTransaction = m_replayer.stage().find(record->session)->inTransaction;
        session.held.add(planned.footprint);
        touched.add(planned.footprint);
        session.stopped = isDeadlockError(record->error) || record->error == lockTimeoutError;
        touched.everything |= session.stopped;
        if (!inTransaction || planned.releases) {
            auto locks = session.held.committed();
            std::erase_if(locks.accesses,
                          [](const Footprint::Access& access) { return access.use == Footprint::Use::ReadCommitted; });
            // A read holds a metadata lock, which only a statement that touches everything can run into.
            if (!session.held.empty())
                locks.accesses.push_back({"(definitions)", "", Footprint::Use::Share});
            touched.add(locks);
        }
        if (!inTransaction)
            session.held = {};
        if (!planned.footprint.empty() || planned.releases)
            m_state += planned.statement.verb == sql::Verb::Begin ? "" : fmt::format("{}.{} ", i, session.position);
        if (session.stopped && inTransaction) {
            m_replayer.play({.session = m_programs[i].session, .sql = "ROLLBACK"});
            touched.add(absorbEnded());
        }
    }
    return touched;
}

Footprint OrderRun::make(const Move& move)
{
    const auto waitingBefore = mapped(m_replayer.stage().players(), &Player::waitingSince);
    send(move.session, move.pause);
    if (move.pause) {
        send(move.partner, {});
        m_replayer.play({.session = m_programs[move.session].session});
    }
    auto touched = absorbEnded();
    touched.everything |= move.pause.has_value();
    for (std::size_t i = 0; i < m_sessions.size(); ++i) {
        const auto* player = m_replayer.stage().find(m_programs[i].session);
        if (m_sessions[i].running == 0 || has(waitingBefore, player->waitingSince))
            continue;
        // The order in which sessions start to wait decides who is served first, and who is the victim.
        touched.add(m_programs[i].steps[m_sessions[i].position - 1].footprint);
        touched.accesses.push_back({"(waits)", "", Footprint::Use::Exclude});
        m_state += fmt::format("{}w ", i);
    }
    return touched;
}

void OrderRun::runAsWritten()
{
    std::vector<bool> sent(m_scenario.steps.size());
    std::vector<bool> pausing(m_programs.size());
    const auto sendFirstThatCanGo = [&] {
        for (std::size_t i = 0; i < sent.size(); ++i) {
            const auto& step = m_scenario.steps[i];
            const auto session = static_cast<std::size_t>(
                std::ranges::find(m_programs, step.session, &Program::session) - m_programs.begin());
            if (sent[i] || !(step.isResume() ? pausing[session] : isFree(session)))
                continue;
            sent[i] = true;
            if (step.isResume())
                m_replayer.play({.session = step.session});
            else
                send(session, step.pause);
            pausing[session] = !step.isResume() && (pausing[session] || step.pause);
            return true;
        }
        return false;
    };
    while (sendFirstThatCanGo() || m_replayer.waitOutTimeout())
        absorbEnded();
}

std::string OrderRun::progress() const
{
    std::string text;
    for (const auto& session : m_sessions)
        text += fmt::format("{}{} ", session.position, session.stopped ? "s" : session.running > 0 ? "w" : "");
    for (const auto& step : m_replayer.recording().steps)
        text += step.status == StepStatus::Skipped ? "-" : std::to_string(step.error);
    return text;
}

} // namespace lockscope
