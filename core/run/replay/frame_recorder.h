#pragma once

#include "core/run/replay/frame_history.h"
#include "core/run/replay/session_driver.h"
#include "core/run/replay/table_watcher.h"

namespace lockscope {

/// Turns settled snapshots into frames: it adds the tables' records and the implicit locks, and works out which step
/// took each lock by comparing with the frame before.
class FrameRecorder {
public:
    FrameRecorder(Workbench& bench, Recording& recording);

    /// Asks a side connection for the plan of the statement that the session is about to send.
    std::optional<ResultSet> explain(Player& player, const SessionDriver& driver);

    /// Appends a moment for each deadlock among the steps that ended, and then `moment` itself.
    void record(Moment moment, Snapshot snapshot, const SessionDriver& driver, const std::vector<int>& ended);

private:
    Strings tablesBehindMetadataLocks(const Locks& locks, const SessionDriver& driver, bool forWriting) const;
    void invalidateChanged(const SessionDriver& driver);
    void addImplicitLocks(Frame& frame, Locks changed, const SessionDriver& driver) const;
    void attribute(Frame& frame, const SessionDriver& driver);
    void addNotes(Frame& frame, const SessionDriver& driver) const;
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
