#include "core/server/installed.h"

#include "core/base/model/error.h"
#include "core/base/platform/process.h"

#include <QProcess>
#include <QStandardPaths>

#include <fstream>

namespace lockscope {
namespace {

namespace fs = std::filesystem;

fs::path standardFolder(QStandardPaths::StandardLocation location)
{
    return fs::path(QStandardPaths::writableLocation(location).toStdString()) / "lockscope";
}

/// Asking a server for its version takes up to 0.1 s, so the answer is kept until the program changes.
std::string versionLine(const fs::path& program)
{
    std::error_code error;
    const auto stamp = fmt::format("{} {} {}", program.string(), fs::file_size(program, error),
                                   fs::last_write_time(program, error).time_since_epoch().count());
    const auto note = cacheFolder() / fmt::format("version-{:x}", std::hash<std::string>()(stamp));
    std::string line;
    if (std::ifstream kept(note); std::getline(kept, line) && !kept.eof())
        return line;
    QProcess process;
    process.start(QString::fromStdString(program.string()), {"--no-defaults", "--version"});
    if (!process.waitForFinished() || process.exitCode() != 0)
        return {};
    line = process.readAllStandardOutput().trimmed().toStdString();
    fs::create_directories(cacheFolder(), error);
    std::ofstream(note) << line << '\n';
    return line;
}

auto preference(const InstalledServer& server)
{
    const auto& version = server.version;
    return std::tuple(version.id() == "mysql-8.4", version.hasDataLocks(), version.mariaDb, !version.checksSnapshots(),
                      version.first, version.second);
}

} // namespace

fs::path cacheFolder()
{
    return standardFolder(QStandardPaths::GenericCacheLocation);
}

fs::path serversFolder()
{
    const char* chosen = std::getenv("LOCKSCOPE_SERVERS");
    return chosen ? chosen : standardFolder(QStandardPaths::GenericDataLocation) / "servers";
}

std::vector<InstalledServer> installedServers()
{
    std::vector<fs::path> programs;
    std::error_code error;

    for (const auto& entry : fs::directory_iterator(serversFolder(), error))
        programs.push_back(entry.path() / "bin/mysqld");
    programs.push_back(platform::findProgram("mysqld"));
    programs.push_back(platform::findProgram("mariadbd"));

    std::vector<InstalledServer> servers;
    for (const auto& each : programs) {
        const auto program = fs::canonical(each, error);
        const auto line = error ? "" : versionLine(program);
        const auto at = line.find(" Ver ");
        if (at == std::string::npos)
            continue;
        const auto version = ServerVersion::parse(line.substr(at + 5));
        if (!findIf(servers, [&](const InstalledServer& known) { return known.version.id() == version.id(); }))
            servers.push_back({version, program});
    }
    std::ranges::sort(servers, std::greater(), preference);
    return servers;
}

InstalledServer chooseServer(std::string_view choice)
{
    const auto servers = installedServers();
    if (servers.empty())
        throw Error(say("No MySQL or MariaDB server is installed for the sandbox. Install the packages "
                        "mariadb-server-core and mariadb-client-core, or name a running server with --server."));
    const auto* found = findIf(
        servers, [&](const InstalledServer& server) { return choice.empty() || server.version.matches(choice); });
    if (!found)
        throw Error(
            say("No server '{}' is installed. These are: {}. `./dev servers` installs more.", choice,
                join(mapped(servers, [](const InstalledServer& server) { return server.version.id(); }), ", ")));
    return *found;
}

static std::string serverOfDialect(Dialect dialect)
{
    const auto installed = installedServers();
    const auto* same =
        findIf(installed, [&](const InstalledServer& each) { return each.version.dialect() == dialect; });
    // MariaDB still locks much as MySQL 5.7 did.
    if (!same && (dialect == Dialect::MySqlOld || dialect == Dialect::MariaDb))
        same = findIf(installed, [](const InstalledServer& each) { return !each.version.hasDataLocks(); });
    return same ? same->version.id() : "";
}

std::string nearestServer(std::string_view wanted, Dialect dialect)
{
    const auto version = ServerVersion::named(wanted);
    if (dialect != Dialect::Unknown && (version.first == 0 || version.dialect() != dialect))
        return serverOfDialect(dialect);
    const auto installed = installedServers();
    const auto distance = [&](const InstalledServer& each) {
        const auto& other = each.version;
        const bool any = version.first == 0;
        return std::tuple(other.mariaDb != version.mariaDb && (version.mariaDb || any || version.hasDataLocks()),
                          !any && other.hasDataLocks() != version.hasDataLocks(), other.mariaDb != version.mariaDb,
                          other.checksSnapshots() != version.checksSnapshots(),
                          any ? 0 : std::abs(other.first - version.first),
                          any ? 0 : std::abs(other.second - version.second));
    };
    return wanted.empty() || installed.empty() ? "" : std::ranges::min_element(installed, {}, distance)->version.id();
}

} // namespace lockscope
