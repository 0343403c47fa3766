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

/// Work off the GUI thread, and the one way for its results to get back. Starting again cancels, and the results of
/// cancelled work are dropped.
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
    /// Runs after the work before it, which it does not cancel. It is called even if the job is cancelled meanwhile.
    void append(std::function<void(const Context&)> work);
    void cancel();
    bool running() const { return m_pending > 0; }

Q_SIGNALS:
    void failed(const QString& message);
    /// It is no longer running, for whatever reason.
    void ended();

private:
    std::shared_ptr<Worker> m_worker;
    Context m_context;
    int m_pending = 0;
};

} // namespace lockscope::ui
