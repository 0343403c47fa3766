#include "core/server/sandbox.h"

#include "core/server/connection.h"

#include <fstream>

namespace lockscope {
namespace {

namespace fs = std::filesystem;

/// Raise this when the options that shape a data folder change.
constexpr int dataLayout = 1;
constexpr int pollMilliseconds = 10;

void append(Strings& options, const Strings& more)
{
    options.insert(options.end(), more.begin(), more.end());
}

/// Copying takes seconds, so a draft of this age belongs to a LockScope that was killed.
void removeStaleDrafts()
{
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(cacheFolder(), error))
        if (contains(entry.path().filename().string(), ".draft-") &&
            fs::file_time_type::clock::now() - entry.last_write_time(error) > std::chrono::minutes(10))
            fs::remove_all(entry.path(), error);
}

} // namespace

Strings serverCommand(const InstalledServer& server)
{
    Strings command{server.program.string(), "--no-defaults"};
    if (platform::isRoot())
        command.emplace_back("--user=root");
    if (const auto messages = server.program.parent_path().parent_path() / "share/mysql";
        fs::exists(messages / "english/errmsg.sys"))
        command.push_back("--lc-messages-dir=" + messages.string());
    return command;
}

Strings initializingCommand(const InstalledServer& server, Strings starting)
{
    if (!server.version.mariaDb) {
        starting.emplace_back("--initialize-insecure");
        return starting;
    }
    const auto beside = server.program.parent_path().parent_path() / "bin/mariadb-install-db";
    const auto installer = fs::exists(beside) ? beside : platform::findProgram("mariadb-install-db");
    if (installer.empty())
        throw Error(
            say("mariadb-install-db is missing. Install the packages mariadb-server-core and mariadb-client-core."));
    // The script splits paths at spaces, so it gets only relative ones.
    return {installer.string(),
            "--no-defaults",
            "--datadir=./data",
            "--innodb-log-file-size=16M",
            "--auth-root-authentication-method=normal",
            "--skip-test-db",
            "--skip-name-resolve"};
}

Sandbox::Sandbox(InstalledServer server, const std::stop_token& stop, const Strings& options)
    : m_server(std::move(server))
{
    const auto& folder = m_folder.path();
    try {
        fs::create_directory(folder / "files");
        fillDataFolder(stop);
    } catch (const fs::filesystem_error& error) {
        throw Error(say("Cannot prepare the sandbox in {}: {}. Set TMPDIR to a folder with 200 MB free.",
                        folder.string(), error.code().message()));
    }
    auto command = baseCommand();
    append(command,
           {"--socket=" + administrator().socket, "--pid-file=" + (folder / "pid").string(),
            "--secure-file-priv=" + (folder / "files").string(), "--skip-networking", "--skip-log-bin",
            "--local-infile=0", "--max-connections=800", "--character-set-server=utf8mb4", "--performance-schema=ON",
            "--performance-schema-instrument=wait/lock/metadata/sql/mdl=ON", "--innodb-buffer-pool-load-at-startup=0",
            "--loose-mysqlx=OFF", "--loose-auto-generate-certs=OFF"});
    // Each TRUNCATE waits for the redo log several times, which is quicker with no hand-over between threads.
    append(command, m_server.version.hasDataLocks()
                        ? Strings{"--loose-innodb-log-writer-threads=0", "--loose-innodb-extend-and-initialize=0"}
                        : Strings{"--innodb-status-output-locks=ON"});
    append(command, options);
    m_process = std::make_unique<platform::TetheredProcess>(command, folder / "log", folder);
    awaitReady(stop);
}

Endpoint Sandbox::administrator() const
{
    return {.socket = m_folder.path() / "socket", .user = "root"};
}

Endpoint Sandbox::scenarioAccount() const
{
    return {.socket = m_folder.path() / "socket", .user = "scenario"};
}

Strings Sandbox::baseCommand() const
{
    auto command = serverCommand(m_server);
    // Nothing here has to survive a crash, so nothing waits for the disk.
    append(command,
           {"--datadir=" + (m_folder.path() / "data").string(), "--tmpdir=" + m_folder.path().string(),
            "--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--innodb-use-native-aio=0",
            "--innodb-flush-method=nosync",
            m_server.version.hasDataLocks() ? "--loose-innodb-redo-log-capacity=32M" : "--innodb-log-file-size=16M"});
    return command;
}

fs::path Sandbox::cachedData() const
{
    return cacheFolder() / fmt::format("data{}-{}.{}", dataLayout, m_server.version.id(), m_server.version.third);
}

void Sandbox::fillDataFolder(const std::stop_token& stop) const
{
    const auto data = m_folder.path() / "data";
    const auto cached = cachedData();
    removeStaleDrafts();
    std::error_code error;
    fs::copy(cached, data, fs::copy_options::recursive, error);
    if (!error) {
        // With this, every copy would have the same server_uuid.
        fs::remove(data / "auto.cnf");
        return;
    }
    fs::remove_all(data);
    initialize(stop);
    // The cache is only a short cut, so a failure to write it is none. The rename keeps half a copy out of it.
    const auto draft = fs::path(cached) += ".draft-" + platform::randomHex(8);
    fs::create_directories(cacheFolder(), error);
    fs::copy(data, draft, fs::copy_options::recursive, error);
    if (!error)
        fs::rename(draft, cached, error);
    fs::remove_all(draft, error);
}

void Sandbox::initialize(const std::stop_token& stop) const
{
    if (!platform::runQuietly(initializingCommand(m_server, baseCommand()), m_folder.path(), m_folder.path() / "log",
                              stop))
        fail();
}

void Sandbox::awaitReady(const std::stop_token& stop) const
{
    std::optional<Connection> root;
    while (!root) {
        throwIfStopped(stop);
        if (m_process->awaitEnd(pollMilliseconds))
            fail();
        try {
            if (fs::exists(administrator().socket))
                root.emplace(administrator(), stop);
        } catch (const ConnectionError& error) {
            constexpr int notListening = 2002;
            // MySQL opens its socket before it has checked every option, and then takes a moment to give up.
            constexpr int millisecondsToGiveUp = 30'000;
            if (error.code != notListening && !m_process->awaitEnd(millisecondsToGiveUp))
                throw;
        }
    }
    root->query("CREATE USER scenario@localhost");
    root->query("GRANT ALL ON `lockscope\\_%`.* TO scenario@localhost");
}

void Sandbox::fail() const
{
    Strings errors;
    std::string last;
    std::ifstream log(m_folder.path() / "log");
    for (std::string line; std::getline(log, line); last = line)
        if (contains(line, "ERROR") && errors.size() < 4)
            errors.push_back(line);
    // The cached data may be what is damaged. The rename hides it from other instances at once.
    std::error_code ignored;
    const auto discarded = cachedData() += ".draft-" + platform::randomHex(8);
    fs::rename(cachedData(), discarded, ignored);
    fs::remove_all(discarded, ignored);
    throw Error(say("The sandbox server {} did not start. Another one can be picked with --sandbox. It said:\n{}",
                    m_server.program.string(), errors.empty() ? last : join(errors, "\n")));
}

} // namespace lockscope
