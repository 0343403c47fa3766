#include "core/search/scan/command_run.h"

#include "core/base/platform/files.h"
#include "core/copy/builder/rows.h"
#include "core/copy/schema/definitions.h"
#include "core/search/scan/migrated_schema.h"
#include "core/server/sandbox.h"

#include <QTcpServer>

namespace lockscope::scan {
namespace {

constexpr std::string_view accountName = "app";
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

Strings environmentFor(const Endpoint& account, int port)
{
    Strings variables{
        fmt::format("DATABASE_URL=mysql://{0}:{1}@{2}:{3}/{0}", accountName, account.password, loopback, port),
        fmt::format("JDBC_DATABASE_URL=jdbc:mysql://{2}:{3}/{0}?user={0}&password={1}", accountName, account.password,
                    loopback, port)};
    const auto set = [&](std::initializer_list<std::string_view> names, std::string_view value) {
        for (const auto name : names)
            variables.push_back(fmt::format("{}={}", name, value));
    };
    set({"MYSQL_HOST", "DB_HOST"}, loopback);
    set({"MYSQL_TCP_PORT", "MYSQL_PORT", "DB_PORT"}, std::to_string(port));
    set({"MYSQL_USER", "DB_USER", "DB_USERNAME", "MYSQL_DATABASE", "DB_NAME", "DB_DATABASE"}, accountName);
    set({"MYSQL_PWD", "MYSQL_PASSWORD", "DB_PASSWORD"}, account.password);
    // A client that is told `localhost` must not end up at the machine's own server.
    set({"MYSQL_UNIX_PORT"}, account.socket);
    return variables;
}

} // namespace

CommandRun runAgainstSandbox(const Strings& command, const Dump* initial, const std::string& sandbox,
                             const std::stop_token& stop)
{
    const int port = freePort();
    CommandRun run{.server = startListening(sandbox, port, stop)};
    run.log = (run.server.sandbox->folder() / "query.log").string();
    Connection root(run.server.observer, stop);
    Endpoint account{
        .socket = run.server.observer.socket, .user = std::string(accountName), .password = platform::randomHex(32)};
    root.query(fmt::format("CREATE USER {}@'%' IDENTIFIED BY '{}'", accountName, account.password));
    root.query(fmt::format("GRANT ALL ON *.* TO {}@'%' WITH GRANT OPTION", accountName));
    Strings setup{fmt::format("CREATE DATABASE {}", accountName), fmt::format("USE {}", accountName)};
    if (initial) {
        Workbench bench(run.server, stop);
        Strings warnings;
        const auto catalog = loadDefinitions(bench, *initial, {}, warnings);
        std::ranges::move(building::writeSetup(catalog, {}, building::DumpedRows(catalog)), std::back_inserter(setup));
    }
    // Once the account has logged in here, clients without TLS or RSA get in through the port too.
    Connection own(account, stop);
    for (const auto& statement : setup)
        own.query(statement);
    root.query(fmt::format("SET GLOBAL general_log_file = {}, GLOBAL general_log = ON", sql::quoteString(run.log)));
    run.status = platform::runForUser(command, environmentFor(account, port), stop);
    root.query("SET GLOBAL general_log = OFF");
    // What the command left running would keep its locks.
    for (const auto& row : root.query(fmt::format("SELECT ID FROM information_schema.PROCESSLIST WHERE USER NOT IN "
                                                  "('root', 'event_scheduler', 'system user') AND ID <> {}",
                                                  own.id())))
        root.attempt("KILL " + textAt(row, 0));
    const auto catalog = migratedSchema(root, run.log, setup, stop);
    if (catalog.tables.empty() && run.status != 0)
        throw Error(say("{} failed with exit status {}, and wrote to no table, so there is nothing to scan.",
                        command.front(), run.status));
    if (catalog.tables.empty())
        throw Error(say("{} wrote to no table of the sandbox, so there is nothing to scan. It has to connect to "
                        "DATABASE_URL, or to "
                        "MYSQL_HOST and MYSQL_TCP_PORT as MYSQL_USER with MYSQL_PWD, and to make its tables or get "
                        "them from --schema.",
                        command.front()));
    run.schema = Dump::ofCatalog(catalog);
    return run;
}

} // namespace lockscope::scan
