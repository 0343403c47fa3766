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
    bool throughProxy = false;
    Settings variables; ///< The few global ones that matter here.

    bool usesDataLocks() const { return version.hasDataLocks() && readsPerformanceSchema; }
    bool listsRowLocks() const { return usesDataLocks() || monitorListsLocks; }
    /// Empty for one that the server does not have.
    std::string variable(const std::string& name) const { return variables.contains(name) ? variables.at(name) : ""; }
    /// The variables on which the outcome of a scenario depends.
    Settings scenarioSettings() const;
    bool reportsDeadlocks() const { return variable("innodb_deadlock_report") != "off"; }
    /// What cannot be seen, each with the GRANT or the setting that would show it.
    Strings limits() const;
    Strings sessionLimits() const;
    Strings lockLimits() const;
    Strings deadlockLimits() const;
    /// Throws Error unless locks can be seen at all.
    void requireLockAccess() const;
};

Capabilities readCapabilities(Connection& connection);

} // namespace lockscope
