#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <thread>

namespace lockscope::platform {

/// Requests a stop when the user does, or when the time is up.
class Deadline {
public:
    Deadline(std::chrono::milliseconds budget, const std::stop_token& user);

    std::stop_token stop() const { return m_source.get_token(); }

private:
    std::stop_source m_source;
    std::stop_callback<std::function<void()>> m_forward;
    std::jthread m_timer;
};

/// Requests a stop a while after the user has. Clean-up that heeds it gets that long, however many parts it has.
class GracePeriod {
public:
    GracePeriod(std::chrono::milliseconds length, const std::stop_token& user);

    std::stop_token stop() const { return m_source.get_token(); }

private:
    std::stop_source m_source;
    std::jthread m_timer;
    std::stop_callback<std::function<void()>> m_start;
};

} // namespace lockscope::platform
