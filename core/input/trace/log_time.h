#pragma once

#include "core/input/trace/trace.h"

namespace lockscope::trace {

/// Takes `2024-03-04T10:15:02.123456Z`, the same with a space or an offset, or `240304 10:15:02` off the front of the
/// text. It gives the time as the clock showed it, offset aside. Without one it gives 0 and leaves the text alone.
Microseconds takeTime(std::string_view& text);

inline Microseconds timeOf(std::string_view text)
{
    return takeTime(text);
}

/// `1.5` or `00:00:01.500000`.
Microseconds durationOf(std::string_view text);

/// `YYYY-MM-DD HH:MM:SS`.
std::string timeText(Microseconds time);

} // namespace lockscope::trace
