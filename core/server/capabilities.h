#pragma once

#include "core/server/connection.h"
#include "core/server/installed.h"

namespace lockscope {

/// What a server, and the account on it, lets LockScope see.
struct Capabilities {
    ServerVersion version;
    std::string account; ///< As GRANT wants it.
    std::string isolation;
    bool seesAllSessions = false; ///< PROCESS
    bool performanceSchemaOn = false;
    bool readsPerformanceSchema = false;
    bool listsMetadataLocks = false;
    bool monitorListsLocks = false;
    bool detectsDeadlocks = true;

    bool usesDataLocks() const { return version.hasDataLocks() && readsPerformanceSchema; }
    /// What cannot be seen, each with the GRANT or the setting that would show it.
    Strings limits() const;
    /// Throws Error unless locks can be seen at all.
    void requireLockAccess() const;
};

Capabilities readCapabilities(Connection& connection);

} // namespace lockscope
