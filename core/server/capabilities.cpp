#include "core/server/capabilities.h"

#include "core/sql/lexer.h"

#include <map>

namespace lockscope {

Strings Capabilities::limits() const
{
    Strings found;
    if (!performanceSchemaOn)
        found.push_back(say("performance_schema is off, so the holders of metadata and named locks are not shown. To "
                            "show them, start the server with performance_schema=ON."));
    else if (!readsPerformanceSchema)
        found.push_back(say("The holders of metadata and named locks are not shown. To show them: GRANT SELECT ON "
                            "performance_schema.* TO {};",
                            account));
    else if (!listsMetadataLocks)
        found.push_back(
            say("The holders of metadata and named locks are not shown. To show them: UPDATE "
                "performance_schema.setup_instruments SET ENABLED = 'YES' WHERE NAME = 'wait/lock/metadata/sql/mdl';"));
    if (!usesDataLocks() && !monitorListsLocks)
        found.push_back(say("Row locks are shown only where somebody waits for them. To show all: SET GLOBAL "
                            "innodb_status_output_locks = ON;"));
    return found;
}

void Capabilities::requireLockAccess() const
{
    if (!seesAllSessions)
        throw Error(say("This account may not see locks. Have an administrator run: GRANT PROCESS ON *.* TO {0}; GRANT "
                        "SELECT ON performance_schema.* TO {0};",
                        account));
}

Capabilities readCapabilities(Connection& connection)
{
    std::map<std::string, std::string> variables;
    for (const auto& row : connection.query(
             "SHOW GLOBAL VARIABLES WHERE Variable_name IN ('version', 'performance_schema', "
             "'innodb_status_output_locks', 'innodb_deadlock_detect', 'transaction_isolation', 'tx_isolation')"))
        variables[textAt(row, 0)] = textAt(row, 1);
    const auto user = connection.value("SELECT CURRENT_USER()");
    const auto at = user.rfind('@');
    Capabilities found{
        .version = ServerVersion::parse(variables["version"]),
        .account = fmt::format("{}@{}", sql::quoteString(user.substr(0, at)), sql::quoteString(user.substr(at + 1))),
        .isolation = replaceAll(
            variables[variables.contains("tx_isolation") ? "tx_isolation" : "transaction_isolation"], "-", " "),
        .seesAllSessions = connection.attempt("SHOW ENGINE INNODB STATUS").error == 0,
        .performanceSchemaOn = variables["performance_schema"] == "ON",
        .monitorListsLocks = variables["innodb_status_output_locks"] == "ON",
        .detectsDeadlocks = variables["innodb_deadlock_detect"] != "OFF",
    };
    const auto readable = [&](std::string_view table) {
        return connection.attempt(fmt::format("SELECT 1 FROM performance_schema.{} LIMIT 0", table)).error == 0;
    };
    found.readsPerformanceSchema =
        found.performanceSchemaOn && readable("threads") &&
        (!found.version.hasDataLocks() || (readable("data_locks") && readable("data_lock_waits")));
    found.listsMetadataLocks =
        found.readsPerformanceSchema && readable("metadata_locks") && readable("setup_instruments") &&
        connection.value(
            "SELECT ENABLED FROM performance_schema.setup_instruments WHERE NAME = 'wait/lock/metadata/sql/mdl'") ==
            "YES";
    return found;
}

} // namespace lockscope
