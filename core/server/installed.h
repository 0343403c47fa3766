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

/// The installed server that is most like the one that printed a report, as Server::startSandbox takes it.
std::string nearestServer(Dialect dialect);

/// The installed server that is most like `mysql 8.4` or `mariadb 10.6`. Empty, for the preferred one, if `wanted` is.
std::string nearestServer(std::string_view wanted);

std::filesystem::path cacheFolder();

} // namespace lockscope
