#include "core/server/server.h"

#include "core/server/sandbox.h"

namespace lockscope {

Server Server::startSandbox(std::string_view choice, const std::stop_token& stop, const Strings& options)
{
    const auto sandbox = std::make_shared<const Sandbox>(chooseServer(choice), stop, options);
    return {sandbox->administrator(), sandbox->scenarioAccount(), sandbox};
}

} // namespace lockscope
