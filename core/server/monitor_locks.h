#pragma once

#include "core/server/lock_source.h"

namespace lockscope {

struct ContestedLocks : Snapshot {
    /// MariaDB gives every transaction that has only read the id 0, so a wait for one can be a wait for any of them.
    std::vector<Wait> guesses;
};

/// The contested locks of information_schema.innodb_locks, on 5.7 and MariaDB. It cannot tell a record lock from a
/// next-key lock, so they are marked as inferred.
ContestedLocks readContestedLocks(Connection& connection, const Catalog& catalog, std::size_t mostWaits);

/// Every lock that the InnoDB monitor's text lists, for the connections that `wanted` accepts. It is incomplete if
/// the text counts more of their locks than it lists.
Snapshot locksInMonitor(std::string_view status, const Catalog& catalog,
                        const std::function<bool(const std::string&)>& wanted);

/// Gives the waits that have no blocker yet, and the waiters that are missing, from `contested`.
void completeWaits(Snapshot& snapshot, const Snapshot& contested);

/// MySQL 5.7 and MariaDB, and later servers without performance_schema.
class MonitorSource : public RowLockSource {
public:
    MonitorSource(Connection& connection, const Capabilities& capabilities)
        : m_connection(connection), m_capabilities(capabilities)
    {
    }
    Snapshot read(const LockQuery& scope) override;

private:
    Snapshot readListed(const LockQuery& scope);
    std::optional<ContestedLocks> readFreshContested(const Catalog& catalog);

    Connection& m_connection;
    const Capabilities& m_capabilities;
    std::chrono::steady_clock::time_point m_lastContestedRead;
    std::optional<ContestedLocks> m_contested; ///< Of the present look. A second read would come too soon to be fresh.
    int m_staleReads = 0;
};

} // namespace lockscope
