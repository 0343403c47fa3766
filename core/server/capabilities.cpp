#include "core/server/capabilities.h"

#include "core/sql/quoting.h"

namespace lockscope {
namespace {

const Strings& scenarioVariables()
{
    static const Strings names{"version",
                               "sql_mode",
                               "collation_server",
                               "lower_case_table_names",
                               "transaction_isolation",
                               "tx_isolation",
                               "innodb_autoinc_lock_mode",
                               "innodb_snapshot_isolation"};
    return names;
}

} // namespace

Settings Capabilities::scenarioSettings() const
{
    auto settings = variables;
    std::erase_if(settings, [](const auto& entry) { return !has(scenarioVariables(), entry.first); });
    return settings;
}

Strings Capabilities::limits() const
{
    auto all = sessionLimits();
    for (const auto& more : {lockLimits(), deadlockLimits()})
        all.insert(all.end(), more.begin(), more.end());
    return all;
}

Strings Capabilities::lockLimits() const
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
    if (!listsRowLocks())
        found.push_back(say("Row locks are shown only where somebody waits for them. To show all: SET GLOBAL "
                            "innodb_status_output_locks = ON;"));
    return found;
}

Strings Capabilities::deadlockLimits() const
{
    Strings found;
    if (!detectsDeadlocks)
        found.push_back(
            say("The server does not look for deadlocks, so they show as waits that end in a timeout. To have "
                "them reported: SET GLOBAL innodb_deadlock_detect = ON;"));
    if (const auto report = variable("innodb_deadlock_report"); report == "off" || report == "basic")
        found.push_back(say("{} To have them reported in full: SET GLOBAL innodb_deadlock_report = 'full';",
                            report == "off" ? say("Deadlocks are only counted.")
                                            : say("Deadlocks are reported without the locks that are in the way.")));
    return found;
}

Strings Capabilities::sessionLimits() const
{
    Strings found;
    if (throughProxy)
        found.push_back(
            say("A proxy stands between. It may send each query to another server, and it gives connections "
                "other ids than those shown here. Connect to the server itself."));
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
    Settings variables;
    for (const auto& row : connection.query(fmt::format(
             "SHOW GLOBAL VARIABLES WHERE Variable_name IN ('{}', 'performance_schema', 'innodb_status_output_locks', "
             "'innodb_deadlock_detect', 'innodb_deadlock_report', 'innodb_print_all_deadlocks', 'log_error', "
             "'datadir', 'hostname', 'port', 'server_id', 'collation_connection', 'foreign_key_checks', 'read_only')",
             join(scenarioVariables(), "', '"))))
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
        .throughProxy = connection.throughProxy(),
        .variables = variables,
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
