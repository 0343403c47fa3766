#include "app/server_options.h"

namespace lockscope::app {

std::vector<Option> serverOptions()
{
    return {{"--server", "Your own server, as mysql://user:password@host:port"},
            {"--sandbox", "Which installed server the sandbox runs, such as 8.4 or mariadb"}};
}

std::optional<Server> namedServer(const Invocation& invocation)
{
    if (!invocation.has("server"))
        return std::nullopt;
    Endpoint endpoint;
    applyServerUri(endpoint, invocation.value("server"));
    return Server::at(endpoint);
}

Server serverFor(const Invocation& invocation)
{
    auto named = namedServer(invocation);
    return named ? std::move(*named) : Server::startSandbox(invocation.value("sandbox"), invocation.stop);
}

} // namespace lockscope::app
