#pragma once

#include "core/base/store/recording_writer.h"
#include "core/live/capture/statement_log.h"
#include "core/live/capture/wait_costs.h"

namespace lockscope {

struct CaptureTotals {
    std::uint64_t waits = 0;
    std::uint64_t deadlocks = 0;       ///< The unseen ones included, like `timeouts`.
    std::uint64_t unseenDeadlocks = 0; ///< Counted by the server, but overwritten before a poll could read them.
    std::uint64_t timeouts = 0;
    std::uint64_t unseenTimeouts = 0;
    std::uint64_t gaps = 0;
};

/// Something that has been written to the recording.
struct CaptureEvent {
    enum class Kind { Deadlock, Timeout, Waits, Step, Missed, Lost, Reconnected, Rotated, End };

    Kind kind = Kind::End;
    Moment moment; ///< Its deadlock is a position among all of the file's.
    std::shared_ptr<const Frame> frame;
    std::shared_ptr<const Deadlock> deadlock;
    std::string closedFile; ///< After a rotation.
};

/// Collects what one poll found, and writes it to the recording in one piece.
class Journal {
public:
    /// Replaces the file. Throws Error, as `flush` does.
    Journal(const std::string& path, std::uint64_t sizeLimit, Recording summary);

    CaptureTotals totals; ///< Of all files.
    WaitCosts costs;      ///< Of this file.

    /// Gives the statement a step, or brings its step up to date. It belongs to the moment that is added next.
    int putStep(const std::string& session, SeenStatement& statement);
    void add(Moment moment, Frame frame, std::optional<Deadlock> deadlock = {});
    /// A stretch of which something is missing.
    void addGap(const std::string& headline, CaptureEvent::Kind kind);
    void setServer(const std::string& name, const Settings& settings);
    void setCatalog(const std::shared_ptr<const Catalog>& catalog);
    const std::shared_ptr<const Catalog>& catalog() const { return m_summary.catalog; }
    void addColumn(const std::string& session);
    void warn(const std::string& warning);
    void finish();
    /// Says whether there was anything to write.
    bool flush();
    /// Finishes the file, has `setAside` move it and give its new name, and goes on in a new one.
    void rotate(const std::function<std::string()>& setAside);
    /// What has been written since the last call.
    std::vector<CaptureEvent> takeEvents() { return std::exchange(m_written, {}); }

private:
    int nextMoment() const { return m_writer->nextMoment() + static_cast<int>(m_entries.size()); }

    Recording m_summary;
    std::string m_path;
    std::uint64_t m_sizeLimit;
    std::unique_ptr<RecordingWriter> m_writer;
    std::vector<CaptureEvent> m_entries;
    std::vector<CaptureEvent> m_written;
    std::uint64_t m_unseenInEarlierFiles = 0;
    std::vector<StepRecord> m_steps;
    std::map<int, int> m_openSteps; ///< The moment at which each was sent.
    int m_lastStep = 0;
    bool m_catalogChanged = false;
    bool m_summaryChanged = false;
};

/// Milliseconds since 1970.
std::int64_t captureTime();

} // namespace lockscope
