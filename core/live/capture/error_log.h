#pragma once

#include "core/base/model/deadlock.h"

namespace lockscope {

/// Equal for the same deadlock in the monitor and in the error log.
std::string deadlockIdentity(const Deadlock& deadlock);

/// Follows a server's error log for the deadlocks that its monitor no longer shows.
/// `performance_schema.error_log` is no substitute: it gets a report's headings, but not the lines between them.
class ErrorLog {
public:
    /// Starts at the file's present end.
    explicit ErrorLog(std::string path);

    const std::string& path() const { return m_path; }
    bool readable() const;
    /// Those that were logged since the last call and before `latest`, oldest first. A file that lacks `latest` gives
    /// none, since it may be another server's.
    std::vector<Deadlock> deadlocksBefore(const Deadlock& latest);

private:
    void readMore();

    std::string m_path;
    std::uintmax_t m_position = 0;
    std::string m_text; ///< Includes the last `latest`.
    std::string m_latest;
};

} // namespace lockscope
