#include "ui/state/live_replay.h"

#include "core/run/replay/expectations.h"
#include "core/run/replay/probe.h"
#include "ui/render/qt_text.h"

namespace lockscope::ui {
namespace {

/// A typed statement was not sent, and the replay is as it was.
class Refusal : public Error {
public:
    using Error::Error;
};

} // namespace

bool deservesRest(const Moment& moment)
{
    return moment.kind == MomentKind::Deadlock || moment.kind == MomentKind::InsideStep ||
           moment.kind == MomentKind::Timeout;
}

/// One replay. Only the flags may be touched outside the worker.
struct LiveReplay::Session {
    std::atomic<bool> cancelStatement = false;
    std::atomic<bool> halt = false;
    std::unique_ptr<Workbench> bench;
    std::unique_ptr<Workbench> twin;
    std::unique_ptr<Replayer> replayer;
    ReplayOptions options;
    std::optional<std::shared_ptr<const Recording>> preview; ///< Made before the first step.

    /// The recording so far. A note must never contradict what the server has just shown.
    Recording snapshot() const
    {
        auto recording = replayer->recording();
        recording.preview = preview.value_or(nullptr);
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
        preview = nullptr;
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

    void advance(Move how, const std::vector<int>& restBefore, const std::stop_token& stop)
    {
        if (!preview)
            preview = how == Move::Continue && restBefore.empty()
                          ? nullptr
                          : previewOf(replayer->scenario(), bench->server(), stop);
        if (how == Move::Into) {
            if (!twin)
                twin = std::make_unique<Workbench>(bench->server(), stop);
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

LiveReplay::~LiveReplay()
{
    blockSignals(true);
    unload();
}

void LiveReplay::unload()
{
    m_job.cancel();
    if (m_session) {
        // Connections must end on the thread that made them.
        m_job.append([session = std::move(m_session)](const Job::Context&) {
            session->replayer.reset();
            session->twin.reset();
            session->bench.reset();
        });
    }
    m_busy = false;
    m_nextStep = m_slowStep = 0;
    Q_EMIT stateChanged();
}

void LiveReplay::load(const Scenario& scenario, const ServerSource& source)
{
    unload();
    m_session = std::make_shared<Session>();
    run([this, scenario, source](Session& session, const Job::Context& job) {
        const auto slow = [this, job](int step) {
            job.deliver([this, step] {
                if (std::exchange(m_slowStep, step) != step)
                    Q_EMIT stateChanged();
            });
        };
        session.bench = std::make_unique<Workbench>(source(job.stop()), job.stop());
        session.options = {.stillRunning = slow, .cancelRunning = &session.cancelStatement};
        session.replayer = std::make_unique<Replayer>(*session.bench, scenario, session.options);
    });
}

void LiveReplay::advance(Move how, const std::vector<PausePoint>& records, const std::vector<int>& steps)
{
    run([how, records, steps](Session& session, const Job::Context& job) {
        session.replayer->setBreakpoints(records);
        session.advance(how, steps, job.stop());
    });
}

void LiveReplay::play(const Step& step, int position)
{
    run([step, position](Session& session, const Job::Context&) { session.play(step, position); });
}

void LiveReplay::interrupt()
{
    m_session->halt = m_session->cancelStatement = true;
}

void LiveReplay::run(std::function<void(Session&, const Job::Context&)> work)
{
    m_busy = true;
    m_session->halt = m_session->cancelStatement = false;
    Q_EMIT stateChanged();
    m_job.append([this, session = m_session, work = std::move(work)](const Job::Context& job) {
        try {
            throwIfStopped(job.stop());
            work(*session, job);
            job.deliver([this, recording = session->snapshot(), next = session->replayer->nextStep()] {
                m_busy = false;
                m_nextStep = next;
                m_slowStep = 0;
                Q_EMIT recorded(recording);
            });
        } catch (const Refusal& refusal) {
            job.deliver([this, message = qs(refusal.what())] {
                m_busy = false;
                Q_EMIT stateChanged();
                Q_EMIT failed(message);
            });
        } catch (const ScenarioError& error) {
            job.deliver([this, error] {
                unload();
                Q_EMIT scenarioFailed(error.line, error.column, qs(error.what()));
            });
        } catch (const std::exception& error) {
            job.deliver([this, message = qs(error.what())] {
                unload();
                Q_EMIT failed(message);
            });
        }
    });
}

} // namespace lockscope::ui
