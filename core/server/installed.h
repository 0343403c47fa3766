#pragma once

#include "core/server/version.h"

#include <filesystem>

namespace lockscope {

struct InstalledServer {
    ServerVersion version;
    std::filesystem::path program;
};

/// The servers of `./dev servers` and of the system, the preferred one first.
std::vector<InstalledServer> installedServers();

/// `choice` is empty for the preferred server, or such as `8.4`, `mariadb` or `mysql-5.7`. Throws Error.
InstalledServer chooseServer(std::string_view choice);

/// The installed server that is most like `wanted`, such as `mysql 8.4`, as Server::startSandbox takes it. A report's
/// dialect counts for more than that name. Empty, for the preferred server, if neither is known.
std::string nearestServer(std::string_view wanted, Dialect dialect = Dialect::Unknown);
inline std::string nearestServer(const Deadlock& deadlock)
{
    return nearestServer(deadlock.server, deadlock.dialect);
}

/// Where the servers that LockScope has fetched are kept.
std::filesystem::path serversFolder();
std::filesystem::path cacheFolder();

} // namespace lockscope
