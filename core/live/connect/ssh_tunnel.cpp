#include "core/live/connect/ssh_tunnel.h"

#include "core/base/platform/private_folder.h"
#include "core/base/platform/process.h"
#include "core/server/connection.h"

#include <QTcpServer>

#include <fstream>
#include <mutex>

namespace lockscope {
namespace {

class Tunnel {
public:
    Tunnel(std::string gateway, std::string target) : m_gateway(std::move(gateway)), m_target(std::move(target)) {}

    int open(const std::stop_token& stop)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_process || m_process->awaitEnd(0))
            start(stop);
        return m_port;
    }

private:
    Strings command() const
    {
        const auto program = platform::findProgram("ssh");
        if (program.empty())
            throw ConnectionError(0, say("A tunnel needs the program ssh. Install the package openssh-client."));
        // ssh closes the descriptor by which the tether sees it end, so a shell around it keeps that open.
        auto words =
            platform::underShell(R"("$@"; exit)", "lockscope-tunnel",
                                 {program.string(), "-N", "-L", fmt::format("127.0.0.1:{}:{}", m_port, m_target)});
        // The control socket appears only once the port is ours, so a password never goes to some other listener.
        for (const auto* option :
             {"BatchMode=yes", "ExitOnForwardFailure=yes", "ConnectTimeout=10", "ServerAliveInterval=10",
              "ControlMaster=yes", "ControlPersist=no", "ForkAfterAuthentication=no"})
            words.insert(words.end(), {"-o", option});
        words.insert(words.end(), {"-S", controlSocket().string(), "--", destination()});
        return words;
    }

    std::string destination() const { return contains(m_gateway, ":") ? "ssh://" + m_gateway : m_gateway; }
    std::filesystem::path controlSocket() const { return m_folder->path() / "ssh"; }

    void start(const std::stop_token& stop)
    {
        m_process.reset();
        m_folder.emplace();
        QTcpServer probe;
        if (!probe.listen(QHostAddress::LocalHost))
            throw ConnectionError(0, say("No local port is free for the tunnel."));
        m_port = probe.serverPort();
        probe.close();
        const auto log = m_folder->path() / "log";
        auto process = std::make_unique<platform::TetheredProcess>(command(), log, m_folder->path());
        constexpr int pollMilliseconds = 10;
        for (std::error_code error; !std::filesystem::exists(controlSocket(), error); throwIfStopped(stop)) {
            if (!process->awaitEnd(pollMilliseconds))
                continue;
            std::ifstream output(log);
            const std::string said(std::istreambuf_iterator<char>(output), {});
            throw ConnectionError(0, say("The tunnel through {0} did not open: {1} Check that `ssh {2}` works without "
                                         "asking anything, with a key or an agent.",
                                         m_gateway, elide(squeeze(said), 500), destination()));
        }
        m_process = std::move(process);
    }

    std::string m_gateway;
    std::string m_target;
    std::mutex m_mutex;
    int m_port = 0;
    std::optional<platform::PrivateFolder> m_folder;
    std::unique_ptr<platform::TetheredProcess> m_process;
};

} // namespace

void routeThroughSsh(Endpoint& endpoint, const std::string& gateway)
{
    const auto plain = [](char c) { return isLetter(c) || isDigit(c) || contains("@.-_:[]", {&c, 1}); };
    if (gateway.starts_with('-') || !std::ranges::all_of(gateway, plain))
        throw Error(
            say("The ssh gateway has to look like user@host:port, or be a name from ~/.ssh/config; '{}' is neither.",
                gateway));
    const auto target = !endpoint.socket.empty()       ? endpoint.socket
                        : contains(endpoint.host, ":") ? fmt::format("[{}]:{}", endpoint.host, endpoint.port)
                                                       : fmt::format("{}:{}", endpoint.host, endpoint.port);
    endpoint.gateway = gateway;
    endpoint.openTunnel = [tunnel = std::make_shared<Tunnel>(gateway, target)](const std::stop_token& stop) {
        return tunnel->open(stop);
    };
}

} // namespace lockscope
