#pragma once

#include <QObject>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace lockscope::ui {

/// A thread that does one task after another. Its destructor waits for those that were posted.
class Worker {
public:
    Worker();

    void post(std::function<void()> task);

private:
    void run(const std::stop_token& stop);

    std::mutex m_mutex;
    std::condition_variable_any m_posted;
    std::deque<std::function<void()>> m_tasks;
    std::jthread m_thread;
};

/// Work off the GUI thread of which only the latest counts: starting again cancels, and stale results are dropped.
class Job : public QObject {
    Q_OBJECT

public:
    /// What the work sees of its job. It outlives the job safely.
    class Context {
    public:
        std::stop_token stop() const { return m_stop.get_token(); }
        /// Runs the function on the GUI thread, unless the job is cancelled first.
        void deliver(std::function<void()> result) const;

    private:
        friend class Job;
        std::stop_source m_stop;
    };

    /// Without a worker to share, it has one of its own.
    explicit Job(std::shared_ptr<Worker> worker = nullptr);
    ~Job() override;

    /// The work must hold copies of whatever it needs, and touch its owner only through `deliver`.
    void start(std::function<void(const Context&)> work);
    void cancel();
    bool running() const { return m_running; }

Q_SIGNALS:
    void failed(const QString& message);
    /// It is no longer running, for whatever reason.
    void ended();

private:
    void end();

    std::shared_ptr<Worker> m_worker;
    Context m_context;
    bool m_running = false;
};

} // namespace lockscope::ui
