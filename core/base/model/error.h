#pragma once

#include <stdexcept>
#include <stop_token>

namespace lockscope {

/// A failure that the user can act on. Its message names the cause and, where there is one, the cure.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Unwinds a long job that was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Cancelled."; }
};

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Cancelled();
}

} // namespace lockscope
