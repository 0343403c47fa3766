#include "tests/support/stock_server.h"

#include "core/base/platform/system.h"
#include "core/server/connection.h"
#include "core/server/sandbox.h"
#include "tests/support/support.h"

#include <csignal>
#include <fstream>

namespace lockscope::test {

StockServer::StockServer(const std::string& id, Strings options) : m_port(freePort())
{
    requireServer(id);
    const auto server = chooseServer(id);
    const auto& folder = m_folder.path();
    const auto log = folder / "log";
    const auto run = [&](const Strings& command) {
        if (!platform::runQuietly(command, folder, log, {}))
            throw Error(command.front() + " failed.");
    };
    auto command = serverCommand(server);
    command.push_back("--datadir=" + (folder / "data").string());
    run(initializingCommand(server, command));
    if (server.version.mariaDb) {
        options.emplace_back("--performance-schema=ON");
        if (server.version.first < 11) {
            run({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=stock", "-keyout", "key",
                 "-out", "certificate"});
            options.insert(options.end(), {"--ssl-cert=" + (folder / "certificate").string(),
                                           "--ssl-key=" + (folder / "key").string()});
        }
    }
    command.insert(command.end(),
                   {fmt::format("--port={}", m_port), "--bind-address=127.0.0.1", "--loose-mysqlx=OFF",
                    "--skip-log-bin", "--innodb-flush-log-at-trx-commit=0", "--socket=" + (folder / "socket").string(),
                    "--pid-file=" + (folder / "pid").string()});
    command.insert(command.end(), options.begin(), options.end());
    m_process = std::make_unique<platform::TetheredProcess>(command, log, folder);

    std::optional<Connection> administrator;
    eventually([&] {
        try {
            administrator.emplace(root());
        } catch (const ConnectionError&) {
            return m_process->awaitEnd(20);
        }
        return true;
    });
    if (!administrator)
        throw Error(id + " did not start.");
    administrator->query(fmt::format("CREATE USER dba@'127.0.0.1' IDENTIFIED BY '{}'", ordinary().password));
    for (const auto* right : {"PROCESS ON *.*", "SELECT ON performance_schema.*", "ALL ON `lockscope\\_%`.*"})
        administrator->query(fmt::format("GRANT {} TO dba@'127.0.0.1'", right));
}

Endpoint StockServer::root() const
{
    return {.host = "127.0.0.1", .port = m_port, .user = "root", .tls = TlsMode::Preferred};
}

Endpoint StockServer::ordinary() const
{
    auto account = root();
    std::tie(account.user, account.password) = std::pair("dba", "Otter-7-pond");
    return account;
}

std::string StockServer::uriOf(const Endpoint& account)
{
    return fmt::format("mysql://{}{}{}@{}:{}", account.user, account.password.empty() ? "" : ":", account.password,
                       account.host, account.port);
}

void StockServer::setFrozen(bool frozen) const
{
    int process = 0;
    std::ifstream(m_folder.path() / "pid") >> process;
    ASSERT_GT(process, 0);
    kill(process, frozen ? SIGSTOP : SIGCONT);
}

const StockServer& stockServer(const std::string& id)
{
    static std::map<std::string, StockServer> servers;
    return servers.try_emplace(id, id).first->second;
}

} // namespace lockscope::test
