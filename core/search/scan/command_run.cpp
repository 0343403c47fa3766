#include "core/search/scan/command_run.h"

#include "core/base/platform/files.h"
#include "core/search/scan/application_account.h"
#include "core/search/scan/migrated_schema.h"
#include "core/server/sandbox.h"

#include <QTcpServer>

namespace lockscope::scan {
namespace {

constexpr std::string_view loopback = "127.0.0.1";

int freePort()
{
    QTcpServer probe;
    if (!probe.listen(QHostAddress::LocalHost))
        throw Error(say("No local port is free for the sandbox."));
    return probe.serverPort();
}

Server startListening(const std::string& sandbox, int port, const std::stop_token& stop)
{
    // The accounts without a password are for the private socket. They go before the port opens, and without name
    // resolution no connection to the port counts as one from `localhost`.
    const platform::PrivateFolder folder;
    const auto script = (folder.path() / "accounts.sql").string();
    platform::writeFile(script, "DROP USER IF EXISTS root@'127.0.0.1', root@'::1';\n");
    return Server::startSandbox(sandbox, stop,
                                {"--skip-networking=0", fmt::format("--bind-address={}", loopback),
                                 fmt::format("--port={}", port), "--skip-name-resolve", "--init-file=" + script});
}

} // namespace

CommandRun runAgainstSandbox(const Strings& command, const Dump* initial, const std::string& sandbox,
                             const std::stop_token& stop)
{
    const int port = freePort();
    CommandRun run{.server = startListening(sandbox, port, stop)};
    run.log = (run.server.sandbox->folder() / "query.log").string();
    Connection root(run.server.observer, stop);
    const auto [account, setup] = openApplicationAccount(run.server, initial, stop);
    root.query(fmt::format("SET GLOBAL general_log_file = {}, GLOBAL general_log = ON", sql::quoteString(run.log)));
    run.status = platform::runForUser(command, environmentFor(account, port), stop);
    root.query("SET GLOBAL general_log = OFF");
    // What the command left running would keep its locks.
    for (const auto& row : root.query("SELECT ID FROM information_schema.PROCESSLIST WHERE USER NOT IN ('root', "
                                      "'event_scheduler', 'system user')"))
        root.attempt("KILL " + textAt(row, 0));
    const auto catalog = migratedSchema(root, run.log, setup, stop);
    if (catalog.tables.empty() && run.status != 0)
        throw Error(say("{} failed with exit status {}, and wrote to no table, so there is nothing to scan.",
                        command.front(), run.status));
    if (catalog.tables.empty())
        throw Error(say("{} wrote to no table of the sandbox, so there is nothing to scan. It has to connect to "
                        "DATABASE_URL, or to MYSQL_HOST and MYSQL_TCP_PORT as MYSQL_USER with MYSQL_PWD, and to make "
                        "its tables or get them from --schema.",
                        command.front()));
    run.schema = Dump::ofCatalog(catalog);
    return run;
}

} // namespace lockscope::scan
