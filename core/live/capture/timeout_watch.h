#pragma once

#include "core/live/capture/poll_state.h"

namespace lockscope {

/// Notices lock wait timeouts, and records each with the wait that it ended.
class TimeoutWatch {
public:
    explicit TimeoutWatch(std::uint64_t serverCount) : m_serverCount(serverCount) {}

    /// `earlier` and `now` are the waits of the poll before and of this one.
    void poll(const PollState& thisPoll, const std::shared_ptr<const Frame>& earlier, const Frame& now,
              std::uint64_t serverCount);
    void forgetSteps();

private:
    struct EndedWait {
        std::string session;
        std::shared_ptr<const Frame> frame;
        int polls = 0;
    };

    static void recordTimeout(const PollState& thisPoll, const EndedWait& ended, bool certain);

    std::uint64_t m_serverCount;
    std::int64_t m_unmatchedTimeouts = 0; ///< Negative when a timeout was seen before its count.
    int m_unmatchedPolls = 0;
    std::vector<EndedWait> m_ended;
};

} // namespace lockscope
