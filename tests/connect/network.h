#pragma once

#include "core/live/connect/client_options.h"
#include "core/server/connection.h"
#include "tests/connect/own_home.h"
#include "tests/support/support.h"

namespace lockscope::test {

/// Servers on a port of loopback, with an account that has a password.
class Network : public testing::Test {
protected:
    Server listen(const std::string& id, Strings options)
    {
        port = std::to_string(freePort());
        options.insert(options.end(), {"--skip-networking=0", "--bind-address=127.0.0.1", "--port=" + port});
        auto server = Server::startSandbox(id, {}, options);
        Connection root(server.observer);
        for (const auto* host : {"localhost", "127.0.0.1"})
            root.query(fmt::format("CREATE USER dba@'{}' IDENTIFIED BY '{}'", host, password));
        return server;
    }

    Endpoint at(const std::string& host, ClientOptions options = {}) const
    {
        options.insert({{"host", host}, {"port", port}, {"protocol", "tcp"}, {"user", "dba"}, {"password", password}});
        return endpointFor(options);
    }

    static std::string refusal(const Endpoint& endpoint)
    {
        return complaintOf([&] { const Connection connection(endpoint); });
    }

    OwnHome home;
    std::string port;
    const std::string password = "pä;ss";
};

} // namespace lockscope::test
