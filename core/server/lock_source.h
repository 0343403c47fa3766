#pragma once

#include "core/base/model/deadlock.h"
#include "core/server/capabilities.h"

#include <map>

namespace lockscope {

/// Locks and waits as a server reports them. A session is named by its connection id.
struct Snapshot {
    Locks locks;
    std::vector<Wait> waits;
    Strings notes;
    Strings unlisted;        ///< Sessions whose list of locks was cut short.
    bool incomplete = false; ///< Something was changing, or could not be asked yet: look again.

    bool isWaiting(const std::string& session) const
    {
        return std::ranges::any_of(waits, [&](const Wait& wait) { return wait.waiter == session; });
    }
    /// The server leaves out a record's key while its page is latched, or is not in the buffer pool.
    bool lacksKeys() const
    {
        return std::ranges::any_of(locks, [](const Lock& lock) { return lock.heapNo > 0 && !lock.key.known(); });
    }
    void add(Locks more, const std::vector<Wait>& theirWaits);
};

struct LockQuery {
    std::string schema;
    const Catalog* catalog = nullptr;
    Strings sessions;
    Strings busy;         ///< The sessions that are inside a statement.
    Locks known;          ///< Held for certain, though the server may not list them.
    bool patient = false; ///< A first look explained nothing, so slower sources are worth asking.
    bool wantsDetail = true;
    bool again = false; ///< The same look was taken a moment ago, and the waits have not changed.
};

/// Row and table locks of InnoDB, from one family of servers.
class RowLockSource {
public:
    RowLockSource() = default;
    RowLockSource(const RowLockSource&) = delete;
    RowLockSource& operator=(const RowLockSource&) = delete;
    virtual ~RowLockSource() = default;
    virtual Snapshot read(const LockQuery& scope) = 0;
};

/// performance_schema has ids of its own for connections.
class ThreadDirectory {
public:
    explicit ThreadDirectory(Connection& connection) : m_connection(connection) {}
    /// Empty for a background thread, or one that has ended.
    const std::string& connectionOf(const std::string& thread);

private:
    Connection& m_connection;
    std::map<std::string, std::string> m_known;
};

/// Every kind of lock, for the sessions of one scenario.
class LockReader {
public:
    /// `namePrefix` is taken off the names of named locks.
    LockReader(Connection& observer, const Capabilities& capabilities, std::string namePrefix);

    Snapshot read(const LockQuery& scope);
    /// The server's latest deadlock, which may be somebody else's or an old one.
    std::optional<Deadlock> latestDeadlock();

private:
    /// Metadata and named locks. `unexplained` are the busy sessions that wait for no row.
    Snapshot readAboveRows(const LockQuery& scope, Strings unexplained);

    Connection& m_observer;
    const Capabilities& m_capabilities;
    std::string m_namePrefix;
    ThreadDirectory m_threads;
    std::unique_ptr<RowLockSource> m_rows;
};

/// The text of SHOW ENGINE INNODB STATUS.
std::string readMonitor(Connection& connection);
/// The session's open transaction. The monitor counts its locks without listing them, which could take seconds.
std::optional<Transaction> countedTransaction(Connection& observer, const Connection& session);
std::optional<Deadlock> deadlockInMonitor(std::string_view status);

} // namespace lockscope
