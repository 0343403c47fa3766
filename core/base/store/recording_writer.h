#pragma once

#include "core/base/model/recording.h"
#include "core/base/platform/files.h"

#include <stop_token>

namespace lockscope {

namespace store {
class Database;
}

/// Writes a recording piece by piece. Whatever ends the program, the file opens as the last `commit` left it.
/// Moments, steps and deadlocks keep the numbers that they were given, even after older ones were dropped.
/// Throws Error.
class RecordingWriter {
public:
    /// Replaces the file atomically with `start`. With a limit in bytes, the oldest moments make room for new ones.
    RecordingWriter(const std::string& path, const Recording& start, std::uint64_t sizeLimit = 0,
                    const std::stop_token& stop = {});
    ~RecordingWriter();
    RecordingWriter(const RecordingWriter&) = delete;
    RecordingWriter& operator=(const RecordingWriter&) = delete;

    /// Keeps what the `set` and `add` calls inside `changes` write, or none of it.
    void commit(const std::function<void()>& changes);

    /// Everything but the catalog, the steps, the deadlocks and the moments.
    void setSummary(const Recording& recording);
    void setCatalog(const Catalog& catalog);
    /// Adds the step, or replaces the one of its number.
    void setStep(const StepRecord& step);
    /// Gives its position. It stays as long as the next moment does.
    int addDeadlock(const Deadlock& deadlock);
    void addMoment(const Moment& moment, const Frame& frame);

    /// The position that the next moment gets.
    int nextMoment() const { return m_moments; }

private:
    using SharedParts = std::map<std::shared_ptr<const void>, std::int64_t>;

    void writeWhole(const Recording& recording, const std::stop_token& stop);
    void put(std::string_view table, std::int64_t id, std::int64_t moment, std::string_view text);
    std::int64_t putPart(std::string_view text);
    void dropOldest();

    std::uint64_t m_sizeLimit;
    platform::NewFile m_file;
    std::unique_ptr<store::Database> m_database;
    SharedParts m_lastParts; ///< Of the frame before, which need not be encoded again.
    int m_moments = 0;
    int m_deadlocks = 0;
    int m_firstMoment = 0;
    std::int64_t m_droppedSteps = 0;
};

} // namespace lockscope
