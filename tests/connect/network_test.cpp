#include "core/server/capabilities.h"
#include "tests/connect/network.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <csignal>
#include <future>
#include <thread>

namespace lockscope::test {
namespace {

TEST_F(Network, KnowsItsOwnConnectionBehindAProxyThatGivesItAnotherId)
{
    const auto server = listen("", {});
    const auto serverPort = static_cast<quint16>(std::stoi(port));
    std::promise<int> listening;
    const std::jthread proxy([&](const std::stop_token& stop) {
        QTcpServer front;
        front.listen(QHostAddress::LocalHost);
        listening.set_value(front.serverPort());
        front.waitForNewConnection(-1);
        auto* client = front.nextPendingConnection();
        QTcpSocket back;
        back.connectToHost(QHostAddress::LocalHost, serverPort);
        back.waitForReadyRead();
        auto greeting = back.readAll();
        greeting[greeting.indexOf('\0', 4) + 3] = 1;
        for (client->write(greeting); !stop.stop_requested(); back.flush()) {
            client->flush();
            if (client->waitForReadyRead(1))
                back.write(client->readAll());
            if (back.waitForReadyRead(1))
                client->write(back.readAll());
        }
    });
    port = std::to_string(listening.get_future().get());
    Connection connection(at("localhost", {{"ssl-mode", "DISABLED"}}));
    EXPECT_EQ(std::to_string(connection.id()), connection.value("SELECT CONNECTION_ID()"));
    EXPECT_PRED2(contains, readCapabilities(connection).limits().at(0), "proxy");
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
