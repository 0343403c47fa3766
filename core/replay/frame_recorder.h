#pragma once

#include "core/replay/frame_history.h"
#include "core/replay/stage.h"
#include "core/replay/table_watcher.h"

namespace lockscope {

/// Turns settled snapshots into frames: it adds the tables' records and the implicit locks, and works out which step
/// took each lock by comparing with the frame before.
class FrameRecorder {
public:
    FrameRecorder(Workbench& bench, Recording& recording);

    /// Asks a side connection for the plan of the statement that the session is about to send.
    std::optional<ResultSet> explain(Player& player, const Stage& stage);

    /// Appends a moment for each deadlock among the steps that ended, and then `moment` itself.
    void record(Moment moment, Snapshot snapshot, const Stage& stage, const std::vector<int>& ended);

private:
    Strings tablesBehindMetadataLocks(const Locks& locks, const Stage& stage, bool forWriting) const;
    void invalidateChanged(const Stage& stage);
    void addImplicitLocks(Frame& frame, Locks changed, const Stage& stage) const;
    void attribute(Frame& frame, const Stage& stage);
    void addNotes(Frame& frame, const Stage& stage) const;
    void append(Moment moment, Frame frame);
    std::optional<Deadlock> reportFor(const Player& victim);

    Workbench& m_bench;
    Recording& m_recording;
    TableWatcher m_tables;
    Workbench::Lease m_planner;
    std::shared_ptr<const Frame> m_previous = std::make_shared<Frame>();
    std::shared_ptr<FrameHistory> m_history = std::make_shared<FrameHistory>();
    std::string m_lastReport;
    int m_nextOrder = 1;
};

} // namespace lockscope
