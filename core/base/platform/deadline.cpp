#include "core/base/platform/deadline.h"

#include <condition_variable>
#include <mutex>

namespace lockscope::platform {
namespace {

std::jthread stopAfter(std::chrono::milliseconds delay, const std::stop_source& source)
{
    return std::jthread([delay, toStop = source](const std::stop_token& unneeded) mutable {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, unneeded, delay, [] { return false; });
        toStop.request_stop();
    });
}

} // namespace

Deadline::Deadline(std::chrono::milliseconds budget, const std::stop_token& user)
    : m_forward(user, [this] { m_source.request_stop(); }), m_timer(stopAfter(budget, m_source))
{
}

GracePeriod::GracePeriod(std::chrono::milliseconds length, const std::stop_token& user)
    : m_start(user, [this, length] { m_timer = stopAfter(length, m_source); })
{
}

} // namespace lockscope::platform
