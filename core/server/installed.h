#pragma once

#include "core/model/text.h"

#include <filesystem>

namespace lockscope {

struct ServerVersion {
    bool mariaDb = false;
    int first = 0;
    int second = 0;
    int third = 0;

    /// From `8.4.2` or `10.11.6-MariaDB-0+deb12u1`.
    static ServerVersion parse(std::string_view text);
    bool hasDataLocks() const { return !mariaDb && first >= 8; }
    /// `mysql-8.4`
    std::string id() const;
    /// `MySQL 8.4.2`
    std::string name() const;
    /// Whether a choice such as `8.4`, `mariadb` or `mysql-5.7` names this version.
    bool matches(std::string_view choice) const;
};

struct InstalledServer {
    ServerVersion version;
    std::filesystem::path program;
};

/// The servers of `./dev servers` and of the system, the preferred one first.
std::vector<InstalledServer> installedServers();

/// `choice` is empty for the preferred server, or such as `8.4`, `mariadb` or `mysql-5.7`. Throws Error.
InstalledServer chooseServer(std::string_view choice);

std::filesystem::path cacheFolder();

} // namespace lockscope
