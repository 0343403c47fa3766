#include "core/search/scan/application_account.h"

#include "core/base/platform/system.h"
#include "core/copy/builder/rows.h"
#include "core/copy/schema/definitions.h"

namespace lockscope::scan {
namespace {

constexpr std::string_view accountName = "app";

} // namespace

Strings environmentFor(const Endpoint& account, int port)
{
    Strings variables{
        fmt::format("DATABASE_URL=mysql://{0}:{1}@{2}:{3}/{0}", accountName, account.password, "127.0.0.1", port),
        fmt::format("JDBC_DATABASE_URL=jdbc:mysql://{2}:{3}/{0}?user={0}&password={1}", accountName, account.password,
                    "127.0.0.1", port)};
    const auto set = [&](std::initializer_list<std::string_view> names, std::string_view value) {
        for (const auto name : names)
            variables.push_back(fmt::format("{}={}", name, value));
    };
    set({"MYSQL_HOST", "DB_HOST"}, "127.0.0.1");
    set({"MYSQL_TCP_PORT", "MYSQL_PORT", "DB_PORT"}, std::to_string(port));
    set({"MYSQL_USER", "DB_USER", "DB_USERNAME", "MYSQL_DATABASE", "DB_NAME", "DB_DATABASE"}, accountName);
    set({"MYSQL_PWD", "MYSQL_PASSWORD", "DB_PASSWORD"}, account.password);
    // A client that is told `localhost` must not end up at the machine's own server.
    set({"MYSQL_UNIX_PORT"}, account.socket);
    return variables;
}

ApplicationAccount openApplicationAccount(const Server& sandbox, const Dump* initial, const std::stop_token& stop)
{
    Connection root(sandbox.observer, stop);
    Endpoint account{
        .socket = sandbox.observer.socket, .user = std::string(accountName), .password = platform::randomHex(32)};
    root.query(fmt::format("CREATE USER {}@'%' IDENTIFIED BY '{}'", accountName, account.password));
    root.query(fmt::format("GRANT ALL ON *.* TO {}@'%' WITH GRANT OPTION", accountName));
    Strings setup{fmt::format("CREATE DATABASE {}", accountName), fmt::format("USE {}", accountName)};
    if (initial) {
        Workbench bench(sandbox, stop);
        Strings warnings;
        const auto catalog = loadDefinitions(bench, *initial, {}, warnings);
        std::ranges::move(building::writeSetup(catalog, {}, building::DumpedRows::unparsed(catalog)),
                          std::back_inserter(setup));
    }
    // Once the account has logged in here, clients without TLS or RSA get in through the port too.
    Connection own(account, stop);
    for (const auto& statement : setup)
        own.query(statement);
    return {account, setup};
}

} // namespace lockscope::scan
