#include "ui/state/debugger.h"

#include "core/replay/expectations.h"
#include "core/replay/probe.h"
#include "ui/render/qt_text.h"

namespace lockscope::ui {
namespace {

/// A typed statement was not sent, and the replay is as it was.
class Refusal : public Error {
public:
    using Error::Error;
};

bool deservesRest(const Moment& moment)
{
    return moment.kind == MomentKind::Deadlock || moment.kind == MomentKind::InsideStep ||
           moment.kind == MomentKind::Timeout;
}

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

/// One replay. Only the flags may be touched outside the worker.
struct Debugger::Session {
    std::stop_source stop;
    std::atomic<bool> cancelStatement = false;
    std::atomic<bool> halt = false;
    std::unique_ptr<Workbench> bench;
    std::unique_ptr<Workbench> twin;
    std::unique_ptr<Replayer> replayer;
    ReplayOptions options;

    /// The recording so far. A note must never contradict what the server has just shown.
    Recording snapshot() const
    {
        auto recording = replayer->recording();
        for (auto& record : recording.steps) {
            const auto& step = replayer->scenario().steps[static_cast<std::size_t>(record.number) - 1];
            if (record.settledAt >= 0 && !expectationMet(step, record, bench->capabilities().version))
                record.note =
                    say("This step did not do what the scenario expects of it, so its note does not apply here.");
        }
        return recording;
    }

    void play(const Step& typed, int position)
    {
        try {
            bench->requireContained(typed.sql, 0);
            bench->requireContained("DO " + typed.condition, 0);
        } catch (const ScenarioError& error) {
            throw Refusal(say("Not sent: {}", error.problem));
        }
        auto past = replayer->scenario();
        past.steps.clear();
        for (const int number : replayer->history())
            if (replayer->recording().step(number)->sentAt <= position)
                past.steps.push_back(replayer->scenario().steps[static_cast<std::size_t>(number) - 1]);
        if (past.steps.size() < replayer->scenario().steps.size() || replayer->recording().finished ||
            replayer->stopped()) {
            replayer.reset();
            replayer = std::make_unique<Replayer>(*bench, past, options);
            while (replayer->history().size() < past.steps.size() && !replayer->recording().finished)
                replayer->step();
        }
        replayer->setBreakpoints({});
        replayer->play(typed);
    }

    void advance(Move how, const std::vector<int>& restBefore)
    {
        if (how == Move::Into) {
            if (!twin)
                twin = std::make_unique<Workbench>(bench->server(), stop.get_token());
            return stepByOneLock(*replayer, *twin);
        }
        const auto& moments = replayer->recording().moments;
        const auto before = std::ssize(moments);
        do
            replayer->step();
        while (how == Move::Continue && !halt && !replayer->recording().finished &&
               !has(restBefore, replayer->nextStep()) &&
               std::none_of(moments.begin() + before, moments.end(), deservesRest));
    }
};

Debugger::Debugger(Document& document, Servers& servers) : m_document(document), m_servers(servers) {}

Debugger::~Debugger()
{
    blockSignals(true);
    unload();
}

void Debugger::unload()
{
    if (m_session) {
        m_session->stop.request_stop();
        // Connections must end on the thread that made them.
        m_worker.post([session = std::move(m_session)] {
            session->replayer.reset();
            session->twin.reset();
            session->bench.reset();
        });
    }
    m_moves.clear();
    m_busy = false;
    m_nextStep = m_slowStep = 0;
    Q_EMIT stateChanged();
}

void Debugger::load(const Scenario& scenario)
{
    unload();
    m_session = std::make_shared<Session>();
    const auto slow = [this, token = m_session->stop.get_token()](int step) {
        QMetaObject::invokeMethod(this, [this, token, step] {
            if (!token.stop_requested() && std::exchange(m_slowStep, step) != step)
                Q_EMIT stateChanged();
        });
    };
    run(
        [scenario, slow, source = m_servers.forReplay()](Session& session) {
            const auto stop = session.stop.get_token();
            session.bench = std::make_unique<Workbench>(source(stop), stop);
            session.options = {.stillRunning = slow, .cancelRunning = &session.cancelStatement};
            session.replayer = std::make_unique<Replayer>(*session.bench, scenario, session.options);
        },
        [](const Recording&) { return 0; });
}

void Debugger::run(std::function<void(Session&)> work, std::function<int(const Recording&)> restAt)
{
    m_busy = true;
    m_session->halt = m_session->cancelStatement = false;
    Q_EMIT stateChanged();
    m_worker.post([this, session = m_session, work = std::move(work), restAt = std::move(restAt)] {
        const auto deliver = [&](auto result) {
            QMetaObject::invokeMethod(this, [token = session->stop.get_token(), result = std::move(result)]() mutable {
                if (!token.stop_requested())
                    result();
            });
        };
        try {
            throwIfStopped(session->stop.get_token());
            work(*session);
            deliver([this, restAt, recording = session->snapshot(), next = session->replayer->nextStep()]() mutable {
                m_busy = false;
                m_nextStep = next;
                m_slowStep = 0;
                const int position = restAt(recording);
                m_document.update(std::move(recording), position);
                Q_EMIT stateChanged();
                proceed();
            });
        } catch (const Refusal& refusal) {
            deliver([this, message = qs(refusal.what())] {
                m_busy = false;
                Q_EMIT stateChanged();
                Q_EMIT failed(message);
            });
        } catch (const ScenarioError& error) {
            deliver([this, error] {
                unload();
                Q_EMIT scenarioFailed(error.line, error.column, qs(error.what()));
            });
        } catch (const std::exception& error) {
            deliver([this, message = qs(error.what())] {
                unload();
                Q_EMIT failed(message);
            });
        }
    });
}

void Debugger::move(Move how)
{
    m_moves.push_back(how);
    proceed();
}

void Debugger::proceed()
{
    while (!m_busy && !m_moves.empty()) {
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
        run(
            [how, breakpoints, steps = m_stepBreakpoints](Session& session) {
                session.replayer->setBreakpoints(breakpoints);
                session.advance(how, steps);
            },
            [how, from = m_document.position()](const Recording& recording) {
                return restingPlace(recording, from, how);
            });
    }
}

void Debugger::play(const Step& step)
{
    const auto* state = m_document.frame().session(step.session);
    const auto activity = state ? state->activity : Activity::Idle;
    if (!live())
        throw Error(say("No replay is running. Press Restart first."));
    if (m_busy)
        throw Error(say("The server is still busy with the last step."));
    if (activity == Activity::Waiting)
        throw Error(say("{} waits for a lock, and can send nothing until it has it.", step.session));
    if (step.isResume() != (activity == Activity::Paused) && m_document.moment().kind != MomentKind::InsideStep)
        throw Error(step.isResume() ? say("{} is not paused.", step.session)
                                    : say("{} is paused. Type resume first.", step.session));
    run([step, position = m_document.position()](Session& session) { session.play(step, position); },
        [this](const Recording& recording) {
            Q_EMIT played(qs(recording.scenario));
            const int sent = recording.steps.back().sentAt;
            return sent < 0 ? recording.size() - 1 : sent;
        });
}

void Debugger::back()
{
    m_moves.clear();
    m_document.moveTo(m_document.position() - 1);
}

void Debugger::interrupt()
{
    m_moves.clear();
    if (!m_busy)
        return;
    if (m_document.empty()) {
        unload();
        Q_EMIT failed(tr("Cancelled before the tables were set up. Press Restart to try again."));
        return;
    }
    m_session->halt = true;
    m_session->cancelStatement = true;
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
    return next ? next->number : m_nextStep;
}

} // namespace lockscope::ui
