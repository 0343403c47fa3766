#include "ui/state/job.h"

#include "core/base/model/error.h"

#include <QCoreApplication>

namespace lockscope::ui {

Worker::Worker() : m_thread([this](const std::stop_token& stop) { run(stop); }) {}

void Worker::post(std::function<void()> task)
{
    const std::scoped_lock guard(m_mutex);
    m_tasks.push_back(std::move(task));
    m_posted.notify_one();
}

void Worker::run(const std::stop_token& stop)
{
    std::unique_lock guard(m_mutex);
    while (m_posted.wait(guard, stop, [this] { return !m_tasks.empty(); })) {
        auto task = std::move(m_tasks.front());
        m_tasks.pop_front();
        guard.unlock();
        std::exchange(task, nullptr)();
        guard.lock();
    }
}

void Job::Context::deliver(std::function<void()> result) const
{
    // Qt orders the hand-over too, but ThreadSanitizer cannot see inside it, and would report every result.
    static std::mutex handOver;
    const std::scoped_lock sending(handOver);
    QMetaObject::invokeMethod(
        QCoreApplication::instance(),
        [token = stop(), result = std::move(result)] {
            std::unique_lock(handOver).unlock();
            // A job is cancelled on the GUI thread before it goes away, so this check cannot race.
            if (!token.stop_requested())
                result();
        },
        Qt::QueuedConnection);
}

Job::Job(std::shared_ptr<Worker> worker) : m_worker(worker ? std::move(worker) : std::make_shared<Worker>()) {}

Job::~Job()
{
    m_context.m_stop.request_stop();
}

void Job::start(std::function<void(const Context&)> work)
{
    std::exchange(m_context, {}).m_stop.request_stop();
    m_pending = 0;
    append([work = std::move(work)](const Context& context) {
        throwIfStopped(context.stop());
        work(context);
    });
}

void Job::append(std::function<void(const Context&)> work)
{
    ++m_pending;
    m_worker->post([this, context = m_context, work = std::move(work)] {
        QString problem;
        try {
            work(context);
        } catch (const std::exception& error) {
            problem = QString::fromUtf8(error.what());
        }
        context.deliver([this, problem] {
            if (--m_pending == 0)
                Q_EMIT ended();
            if (!problem.isEmpty())
                Q_EMIT failed(problem);
        });
    });
}

void Job::cancel()
{
    std::exchange(m_context, {}).m_stop.request_stop();
    if (std::exchange(m_pending, 0) > 0)
        Q_EMIT ended();
}

} // namespace lockscope::ui
