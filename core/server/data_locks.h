#pragma once

#include "core/server/lock_source.h"

namespace lockscope {

/// Rows of performance_schema.data_locks.
struct ListedLocks {
    Locks locks;
    Strings ids;
    Strings transactions;
};

/// Appends the locks that `filter` selects. Each one's `session` is still the THREAD_ID that the server gave it.
void readDataLocks(Connection& connection, const std::string& filter, const Catalog& catalog, ListedLocks& listed);

/// MySQL 8 and later.
class DataLocksSource : public RowLockSource {
public:
    DataLocksSource(Connection& connection, ThreadDirectory& threads) : m_connection(connection), m_threads(threads) {}
    Snapshot read(const LockQuery& scope) override;

private:
    Connection& m_connection;
    ThreadDirectory& m_threads;
};

} // namespace lockscope
