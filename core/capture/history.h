#pragma once

#include "core/capture/statement_log.h"

#include <map>

namespace lockscope {

/// The statements of every session: from performance_schema where it keeps them, or else as polls saw them.
class History {
public:
    History(Connection& connection, const Capabilities& capabilities);

    bool fromServer() const { return m_size > 0; }
    /// What cannot be seen, with the GRANT or the setting that would show it.
    Strings limits() const;

    /// Call it for each poll. It forgets sessions that have been gone for a while.
    void notePoll(const SessionList& list, const SessionList& before);
    /// Reads the history of these sessions. `far` also searches the server-wide history, which is slower.
    void refresh(const Strings& sessions, bool far = false);
    StatementLog& of(const std::string& session) { return m_entries[session].log; }
    /// Sorts those whose history was read longest ago to the front.
    void sortByNeed(Strings& sessions);

private:
    struct Entry {
        StatementLog log;
        std::string thread;
        std::uint64_t readAt = 0;
        std::uint64_t seenAt = 0;
    };

    Connection& m_connection;
    const Capabilities& m_capabilities;
    std::size_t m_size = 0;
    bool m_hasLongHistory = false;
    bool m_readable = false;
    std::uint64_t m_polls = 0;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    std::map<std::string, Entry> m_entries;
};

} // namespace lockscope
