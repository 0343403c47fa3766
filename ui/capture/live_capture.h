#pragma once

#include "core/live/capture/recorder.h"
#include "ui/state/job.h"

namespace lockscope::ui {

/// Runs a recorder on a thread of its own, and brings its results to the GUI thread.
class LiveCapture : public QObject {
    Q_OBJECT

public:
    LiveCapture();
    ~LiveCapture() override;

    void start(const Endpoint& endpoint, const RecorderOptions& options);
    /// The file is finished in the background; `grew` and `ended` follow.
    void stop() { m_stop.request_stop(); }
    bool running() const { return m_job.running(); }
    void follow(const Strings& sessions);

    const Endpoint& endpoint() const { return m_endpoint; }
    const CaptureStatus& status() const { return m_status; }
    /// The newest part of what has been recorded.
    const Recording& recording() const { return m_recording; }

Q_SIGNALS:
    void polled();
    /// The recording has more moments, and has lost this many at its start.
    void grew(int dropped);
    void ended();
    void failed(const QString& message);

private:
    struct Requests;

    Endpoint m_endpoint;
    CaptureStatus m_status;
    Recording m_recording;
    int m_firstMoment = 0;
    std::shared_ptr<Requests> m_requests;
    std::stop_source m_stop;
    Job m_job;
};

} // namespace lockscope::ui
