#include "ui/capture/live_capture.h"

#include "core/base/store/recording_reader.h"
#include "ui/capture/live_kinds.h"

namespace lockscope::ui {

struct LiveCapture::Requests {
    std::mutex mutex;
    std::optional<Strings> follow;
};

LiveCapture::LiveCapture() : m_requests(std::make_shared<Requests>())
{
    connect(&m_job, &Job::ended, this, &LiveCapture::ended);
    connect(&m_job, &Job::failed, this, &LiveCapture::failed);
}

LiveCapture::~LiveCapture()
{
    stop();
}

void LiveCapture::follow(const Strings& sessions)
{
    const std::scoped_lock lock(m_requests->mutex);
    m_requests->follow = sessions;
}

void LiveCapture::start(const Endpoint& endpoint, const RecorderOptions& options)
{
    stop();
    m_stop = {};
    m_endpoint = endpoint;
    m_status = {};
    m_recording = {};
    m_firstMoment = 0;
    m_requests = std::make_shared<Requests>();
    m_job.start([this, endpoint, options, requests = m_requests, stop = m_stop.get_token()](const Job::Context& job) {
        std::optional<Recorder> recorder;
        try {
            recorder.emplace(endpoint, options, stop);
        } catch (const Cancelled&) {
            return;
        }
        RecordingReader reader(options.path);
        LiveKinds kinds;
        const auto deliverRecording = [&](const CaptureStatus& status) {
            for (const auto& event : status.events)
                if (event.deadlock)
                    kinds.add(*event.deadlock, *status.catalog);
            // The file keeps more. This keeps the window's memory flat.
            constexpr int mostMoments = 3000;
            auto recording = reader.read(mostMoments);
            kinds.applyTo(recording);
            job.deliver([this, recording = std::move(recording), first = reader.firstMoment()] {
                m_recording = recording;
                Q_EMIT grew(first - std::exchange(m_firstMoment, first));
            });
        };
        deliverRecording({});
        const auto last = recorder->run([&](const CaptureStatus& status) {
            job.deliver([this, status] {
                m_status = status;
                Q_EMIT polled();
            });
            if (status.recorded)
                deliverRecording(status);
            const std::scoped_lock lock(requests->mutex);
            if (auto follow = std::exchange(requests->follow, std::nullopt))
                recorder->follow(std::move(*follow));
            return true;
        });
        deliverRecording(last);
    });
}

} // namespace lockscope::ui
