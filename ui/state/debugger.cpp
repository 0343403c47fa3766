#include "ui/state/debugger.h"

#include "core/run/replay/pause.h"

namespace lockscope::ui {
namespace {

/// Where a move from `position` comes to rest among the moments that are recorded.
int restingPlace(const Recording& recording, int position, Debugger::Move how)
{
    const auto passes = [&](const Moment& moment) {
        return how == Debugger::Move::Continue ? !deservesRest(moment)
                                               : how == Debugger::Move::Step && moment.kind == MomentKind::InsideStep;
    };
    do
        ++position;
    while (position + 1 < recording.size() && passes(recording.moment(position)));
    return std::min(position, recording.size() - 1);
}

} // namespace

Debugger::Debugger(Document& document, Servers& servers) : m_document(document), m_servers(servers)
{
    connect(&m_replay, &LiveReplay::stateChanged, this, [this] {
        if (!live())
            m_moves.clear();
        Q_EMIT stateChanged();
    });
    connect(&m_replay, &LiveReplay::failed, this, &Debugger::failed);
    connect(&m_replay, &LiveReplay::scenarioFailed, this, &Debugger::scenarioFailed);
    connect(&m_replay, &LiveReplay::recorded, this, [this](const Recording& recording) {
        m_document.update(recording, m_restAt(recording));
        Q_EMIT stateChanged();
        proceed();
    });
}

void Debugger::load(const Scenario& scenario)
{
    m_restAt = [](const Recording&) { return 0; };
    m_replay.load(scenario, m_servers.forReplay());
}

void Debugger::move(Move how)
{
    m_moves.push_back(how);
    proceed();
}

void Debugger::proceed()
{
    while (!busy() && !m_moves.empty()) {
        const auto how = m_moves.front();
        m_moves.pop_front();
        if (!m_document.atLast()) {
            m_document.moveTo(restingPlace(m_document.recording(), m_document.position(), how));
            if (how != Move::Continue || deservesRest(m_document.moment()))
                continue;
        }
        if (!live() || m_document.recording().finished)
            continue;
        std::vector<PausePoint> breakpoints;
        for (const auto& record : m_document.breakpoints())
            if (const auto point = pausePointOf(record, *m_document.recording().catalog))
                breakpoints.push_back(*point);
        m_restAt = [how, from = m_document.position()](const Recording& recording) {
            return restingPlace(recording, from, how);
        };
        m_replay.advance(how, breakpoints, m_stepBreakpoints);
    }
}

void Debugger::play(const Step& step)
{
    const auto* state = m_document.frame().session(step.session);
    const auto activity = state ? state->activity : Activity::Idle;
    if (!live())
        throw Error(say("No replay is running. Press Restart first."));
    if (busy())
        throw Error(say("The server is still busy with the last step."));
    if (activity == Activity::Waiting)
        throw Error(say("{} waits for a lock, and can send nothing until it has it.", step.session));
    if (step.isResume() != (activity == Activity::Paused) && m_document.moment().kind != MomentKind::InsideStep)
        throw Error(step.isResume() ? say("{} is not paused.", step.session)
                                    : say("{} is paused. Type resume first.", step.session));
    m_restAt = [this](const Recording& recording) {
        Q_EMIT played(QString::fromStdString(recording.scenario));
        const int sent = recording.steps.back().sentAt;
        return sent < 0 ? recording.size() - 1 : sent;
    };
    m_replay.play(step, m_document.position());
}

void Debugger::back()
{
    m_moves.clear();
    m_document.moveTo(m_document.position() - 1);
}

void Debugger::interrupt()
{
    m_moves.clear();
    if (!busy())
        return;
    if (m_document.empty()) {
        unload();
        Q_EMIT failed(tr("Cancelled before the tables were set up. Press Restart to try again."));
        return;
    }
    m_replay.interrupt();
}

bool Debugger::canAdvance() const
{
    return !m_document.atLast() || (live() && !m_document.recording().finished);
}

int Debugger::nextStep() const
{
    const auto& recording = m_document.recording();
    const StepRecord* next = nullptr;
    for (const auto& step : recording.steps)
        if (step.sentAt > m_document.position() && (!next || step.sentAt < next->sentAt))
            next = &step;
    return next ? next->number : m_replay.nextStep();
}

} // namespace lockscope::ui
