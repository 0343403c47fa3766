#pragma once

#include "core/input/report/input_file.h"
#include "core/search/attach/stepper.h"
#include "ui/state/job.h"

namespace lockscope::ui {

/// Runs a stepper on a thread of its own, and brings what it sees to the GUI thread.
class LiveAttach : public QObject {
    Q_OBJECT

public:
    struct Status {
        std::string url; ///< Empty until the port is open.
        std::vector<attach::Seen> seen;
        std::vector<std::pair<std::string, attach::Seen>> held;
    };

    LiveAttach();

    void start(const attach::StepperOptions& options, const std::optional<InputFile>& dump);
    void stop() { m_job.cancel(); }
    bool running() const { return m_job.running(); }
    /// It runs on the stepper's thread, after those that were asked for before.
    void ask(std::function<void(attach::Stepper&)> request);
    const Status& status() const { return m_status; }

Q_SIGNALS:
    void changed();
    void recorded(const lockscope::Recording& recording);
    void informed(const QString& message);
    void failed(const QString& message);

private:
    struct Requests;

    void serve(attach::Stepper& stepper, Requests& requests, const Job::Context& job);

    std::shared_ptr<Requests> m_requests;
    Status m_status;
    Job m_job;
};

} // namespace lockscope::ui
