#pragma once

#include "core/base/model/deadlock.h"
#include "core/live/capture/prepared_statements.h"
#include "core/live/capture/statement_order.h"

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
    /// What the session has done since it last held nothing, as far as that has been read.
    TransactionStatements open(const std::string& session, const LiveSession* live);
    /// Whether the last `refresh` got anything of the session. The server forgets a history when its session ends.
    bool isUpToDate(const std::string& session) { return m_entries[session].upToDate; }
    /// What was read of this transaction before its session ended; nothing if the history is of an earlier one.
    TransactionStatements lastSeenOf(const Transaction& transaction);
    /// Sorts those whose history was read longest ago to the front.
    void sortByNeed(Strings& sessions);

    /// A few sessions that are worth reading to learn the application's habits. None once those are known, mostly.
    Strings sample(const SessionList& list);
    const StatementOrder& usualOrder() const { return m_usualOrder; }

    /// Reads, once for each session, the variables that shape a scenario. Only MySQL 8 and later tell them.
    void readSettings(const Strings& sessions);
    /// Those that differ from the server's.
    const Settings& settingsOf(const std::string& session) { return m_entries[session].settings; }
    /// For a new file, in which no statement has a step yet.
    void forgetSteps();

private:
    struct Entry {
        StatementLog log;
        std::string thread;
        PreparedStatements prepared;
        Settings settings;
        bool settingsRead = false;
        bool upToDate = false;
        std::string transactionId;
        std::uint64_t readAt = 0;
        std::uint64_t seenAt = 0;
        std::uint64_t transactionSince = 0;
    };
    using Entries = std::vector<Entry*>;

    Entries withThreads(const Strings& sessions);
    void read(const Entries& entries, bool far);

    Connection& m_connection;
    const Capabilities& m_capabilities;
    std::size_t m_size = 0;
    bool m_hasLongHistory = false;
    bool m_hasQueryIds = false;
    bool m_readsPrepared = false;
    bool m_readable = false;
    std::uint64_t m_polls = 0;
    std::uint64_t m_learntAt = 0;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    std::map<std::string, Entry> m_entries;
    StatementOrder m_usualOrder;
};

} // namespace lockscope
