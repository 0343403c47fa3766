#pragma once

#include "core/base/model/frame.h"

namespace lockscope {

/// The frames of a replay, each kept as what it does not share with the one before. Any thread may use it.
class FrameHistory {
public:
    FrameHistory();
    ~FrameHistory();
    FrameHistory(const FrameHistory&) = delete;
    FrameHistory& operator=(const FrameHistory&) = delete;

    /// Smaller frames cost less than the work of putting them together again.
    static bool isWorthKeeping(const Frame& frame);

    /// Positions have to rise.
    void keep(int position, const std::shared_ptr<const Frame>& frame);
    std::shared_ptr<const Frame> load(int position);

private:
    struct Store;
    std::unique_ptr<Store> m_store;
};

} // namespace lockscope
