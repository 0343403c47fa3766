#include "ui/attach/live_attach.h"

#include "core/copy/schema/dump.h"
#include "ui/render/qt_text.h"

#include <QElapsedTimer>

namespace lockscope::ui {

struct LiveAttach::Requests {
    std::mutex mutex;
    std::vector<std::function<void(attach::Stepper&)>> waiting;

    auto take()
    {
        const std::scoped_lock lock(mutex);
        return std::exchange(waiting, {});
    }
};

LiveAttach::LiveAttach() : m_requests(std::make_shared<Requests>())
{
    connect(&m_job, &Job::failed, this, &LiveAttach::failed);
    connect(&m_job, &Job::ended, this, [this] {
        m_status.held.clear();
        Q_EMIT changed();
    });
}

void LiveAttach::ask(std::function<void(attach::Stepper&)> request)
{
    const std::scoped_lock lock(m_requests->mutex);
    m_requests->waiting.push_back(std::move(request));
}

void LiveAttach::start(const attach::StepperOptions& options, const std::optional<InputFile>& dump)
{
    m_status = {};
    m_requests = std::make_shared<Requests>();
    m_job.start([this, options, dump, requests = m_requests](const Job::Context& job) {
        const auto tables = dump ? std::optional(Dump::read(*dump, job.stop())) : std::nullopt;
        auto withDump = options;
        withDump.dump = tables ? &*tables : nullptr;
        attach::Stepper stepper(withDump, job.stop());
        serve(stepper, *requests, job);
    });
    Q_EMIT changed();
}

/// Runs on the job's thread.
void LiveAttach::serve(attach::Stepper& stepper, Requests& requests, const Job::Context& job)
{
    constexpr int millisecondsPerUpdate = 100;
    QElapsedTimer sinceUpdate;
    std::optional<std::uint64_t> shownChanges;
    for (int shownMoments = 0; !job.stop().stop_requested(); stepper.poll()) {
        const auto asked = requests.take();
        for (const auto& request : asked)
            request(stepper);
        for (const auto& notice : stepper.takeNotices())
            job.deliver([this, notice] { Q_EMIT informed(printable(notice)); });
        if (shownChanges == stepper.changes() ||
            (asked.empty() && sinceUpdate.isValid() && !sinceUpdate.hasExpired(millisecondsPerUpdate)))
            continue;
        sinceUpdate.start();
        shownChanges = stepper.changes();
        const bool grew = std::exchange(shownMoments, stepper.recording().size()) != stepper.recording().size();
        job.deliver([this,
                     status = Status{stepper.url(), {stepper.seen().begin(), stepper.seen().end()}, stepper.held()},
                     recording = grew ? std::optional(stepper.recording()) : std::nullopt] {
            m_status = status;
            if (recording)
                Q_EMIT recorded(*recording);
            Q_EMIT changed();
        });
    }
}

} // namespace lockscope::ui
