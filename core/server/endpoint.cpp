#include "core/server/endpoint.h"

namespace lockscope {

std::string Endpoint::display() const
{
    const auto place = socket.empty() ? fmt::format("{}@{}:{}", user, host, port) : fmt::format("{}@{}", user, socket);
    return gateway.empty() ? place : say("{} through {}", place, gateway);
}

} // namespace lockscope
