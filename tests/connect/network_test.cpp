#include "core/connect/client_options.h"
#include "core/server/connection.h"
#include "tests/connect/own_home.h"
#include "tests/support/support.h"

#include <QProcess>
#include <QTcpServer>

#include <csignal>

namespace lockscope::test {
namespace {

std::string freePort()
{
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return std::to_string(probe.serverPort());
}

class Network : public testing::Test {
protected:
    /// Signed by itself, so it is its own authority. It names only `localhost`.
    std::string makeCertificate(const std::string& name) const
    {
        const auto path = QString::fromStdString(home.path(name));
        QProcess openssl;
        openssl.start("openssl", {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj",
                                  "/CN=localhost/O=" + QString::fromStdString(name), "-addext",
                                  "subjectAltName=DNS:localhost", "-keyout", path + ".key", "-out", path});
        EXPECT_TRUE(openssl.waitForFinished(-1) && openssl.exitCode() == 0);
        return home.path(name);
    }

    Server listen(const std::string& id, Strings options) const
    {
        options.insert(options.end(), {"--skip-networking=0", "--bind-address=127.0.0.1", "--port=" + port});
        auto server = Server::startSandbox(id, {}, options);
        Connection root(server.observer);
        for (const auto* host : {"localhost", "127.0.0.1"})
            root.query(fmt::format("CREATE USER dba@'{}' IDENTIFIED BY 'pä;ss'", host));
        return server;
    }

    Endpoint at(const std::string& host, ClientOptions options = {}) const
    {
        options.insert({{"host", host}, {"port", port}, {"protocol", "tcp"}, {"user", "dba"}, {"password", "pä;ss"}});
        return endpointFor(options);
    }

    static std::string cipher(const Endpoint& endpoint)
    {
        return textAt(Connection(endpoint).query("SHOW STATUS LIKE 'Ssl_cipher'").at(0), 1);
    }

    static std::string refusal(const Endpoint& endpoint)
    {
        return complaintOf([&] { const Connection connection(endpoint); });
    }

    OwnHome home;
    std::string port = freePort();
};

TEST_F(Network, TlsRefusesAWrongNameAndAWrongAuthority)
{
    const auto own = makeCertificate("own");
    const auto other = makeCertificate("other");
    for (const auto& id : serverIds()) {
        // That build shares no TLS version with the client library.
        if (id == "mysql-5.7")
            continue;
        SCOPED_TRACE(id);
        port = freePort();
        const auto server = listen(id, {"--ssl-cert=" + own, "--ssl-key=" + own + ".key"});
        EXPECT_NE(cipher(at("localhost", {{"ssl-ca", own}})), "");
        EXPECT_PRED2(contains, refusal(at("127.0.0.1", {{"ssl-ca", own}})), "names 127.0.0.1");
        EXPECT_PRED2(contains, refusal(at("localhost", {{"ssl-ca", other}})), "signed by");
        EXPECT_PRED2(contains, refusal(at("localhost", {{"ssl-mode", "VERIFY_IDENTITY"}})), "signed by");
        EXPECT_PRED2(contains, refusal(at("localhost", {{"ssl-ca", own + ";x"}})), "character");
        EXPECT_PRED2(contains, refusal(at("localhost", {{"ssl-ca", own + "-absent"}})), "Cannot read");

        EXPECT_EQ(cipher(at("localhost")), "");
    }
}

TEST_F(Network, TlsRefusesAServerWithoutIt)
{
    const auto server = listen("", {"--loose-tls-version=", "--loose-skip-ssl"});
    EXPECT_PRED2(contains, refusal(at("localhost", {{"ssl-ca", makeCertificate("own")}})), "has TLS");
    EXPECT_EQ(cipher(at("localhost")), "");
}

TEST_F(Network, ATunnelOpensAgainAfterItBrokeAndEndsWithItsEndpoint)
{
    const auto server = listen("", {});
    std::filesystem::create_symlink(STAND_IN_SSH, home.path("ssh"));
    home.set("PATH", home.path("") + ":" + qgetenv("PATH").toStdString());
    const auto tunnel = [&] {
        int process = 0;
        std::ifstream(home.path("ssh.pid")) >> process;
        return process;
    };
    EXPECT_PRED2(contains, refusal(at("localhost", {{"ssh", "stranger@gateway"}})), "Permission denied");
    {
        const auto endpoint = at("localhost", {{"ssh", "dba@gateway:2222"}});
        EXPECT_EQ(endpoint.display(), fmt::format("dba@localhost:{} through dba@gateway:2222", port));
        EXPECT_EQ(Connection(endpoint).value("SELECT @@port"), port);
        const int first = tunnel();
        ASSERT_GT(first, 0);
        kill(first, SIGKILL);
        EXPECT_TRUE(eventually([&] { return refusal(endpoint).empty() && tunnel() != first; }));
    }
    EXPECT_TRUE(eventually([&] {
        std::string command;
        std::ifstream(fmt::format("/proc/{}/cmdline", tunnel())) >> command;
        return command.empty();
    }));
}

} // namespace
} // namespace lockscope::test
