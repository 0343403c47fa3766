#include "core/server/platform.h"

#include "core/model/error.h"

#include <array>
#include <csignal>
#include <ctime>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <pwd.h>
#include <random>
#include <spawn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace lockscope::platform {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folderPrefix = "lockscope-run-";

std::string lastError()
{
    return std::generic_category().message(errno);
}

fs::path temporaryRoot()
{
    // A socket's path has room for about 100 bytes, and the client library reads some characters as options.
    constexpr std::size_t longestRoot = 64;
    if (const char* chosen = std::getenv("TMPDIR");
        chosen && *chosen == '/' && std::string_view(chosen).size() <= longestRoot &&
        std::string_view(chosen).find_first_of(";={}:") == std::string_view::npos)
        return chosen;
    // Memory makes creating tables, which a search does hundreds of times, several times faster.
    constexpr std::uintmax_t roomNeeded = std::uintmax_t{2} << 30U;
    std::error_code error;
    const auto room = fs::space("/dev/shm", error);
    return !error && room.available >= roomNeeded && access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp";
}

/// A folder is abandoned when nobody holds the lock on it. A very new one may just not be locked yet.
void removeAbandoned(const fs::path& root)
{
    constexpr int secondsToLock = 60;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(root, error)) {
        if (!entry.path().filename().string().starts_with(folderPrefix))
            continue;
        const int folder = open(entry.path().c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (folder < 0)
            continue;
        struct stat status {};
        if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
            (!fs::is_empty(entry.path(), error) || std::time(nullptr) - status.st_mtime > secondsToLock) &&
            flock(folder, LOCK_EX | LOCK_NB) == 0)
            fs::remove_all(entry.path(), error);
        close(folder);
    }
}

} // namespace

bool isRoot()
{
    return geteuid() == 0;
}

std::string userName()
{
    const auto* entry = getpwuid(geteuid());
    return entry ? entry->pw_name : "";
}

std::string machineMark()
{
    std::string identity;
    std::ifstream("/etc/machine-id") >> identity;
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    return fmt::format("{:08x}",
                       static_cast<std::uint32_t>(std::hash<std::string>()(identity + host.data() + userName())));
}

std::string randomHex(std::size_t digits)
{
    std::random_device source;
    std::string text;
    while (text.size() < digits)
        text += fmt::format("{:08x}", source());
    return text.substr(0, digits);
}

fs::path findProgram(const std::string& name)
{
    const char* path = std::getenv("PATH");
    const auto folders = fmt::format("{}:/usr/sbin:/usr/local/sbin:/usr/local/mysql/bin", path ? path : "/usr/bin");
    for (const auto folder : split(folders, ':'))
        if (auto program = fs::path(folder) / name; program.is_absolute() && access(program.c_str(), X_OK) == 0)
            return program;
    return {};
}

std::stop_token stopOnSignals()
{
    std::stop_source source;
    sigset_t signals;
    sigemptyset(&signals);
    for (const int each : {SIGINT, SIGTERM, SIGHUP})
        sigaddset(&signals, each);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    // Writing to a closed pipe or past a file size limit must fail like any other write, so that clean-up runs.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::thread([source, signals]() mutable {
        int received = 0;
        sigwait(&signals, &received);
        source.request_stop();
        sigwait(&signals, &received);
        _exit(128 + received);
    }).detach();
    return source.get_token();
}

PrivateFolder::PrivateFolder()
{
    const auto root = temporaryRoot();
    removeAbandoned(root);
    auto name = (root / folderPrefix).string() + "XXXXXX";
    if (!mkdtemp(name.data()))
        throw Error(say("Cannot make a folder in {}: {}. Set TMPDIR to a folder that you can write to.", root.string(),
                        lastError()));
    m_path = name;
    m_lock = open(name.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(m_lock, LOCK_EX);
}

PrivateFolder::~PrivateFolder()
{
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
    close(m_lock);
}

TetheredProcess::TetheredProcess(const Strings& command, const fs::path& log, const fs::path& folderToRemove)
{
    // Only the program keeps descriptor 3, so its end closes the heartbeat. The last kill reaches its children too.
    constexpr const char* script = R"(folder=$1; shift
"$@" </dev/null & program=$!
exec 3>&-
read -r _
kill -9 "$program" 2>/dev/null; wait
[ -z "$folder" ] || rm -rf -- "$folder"
kill -9 0)";
    std::array<int, 2> tether{};
    std::array<int, 2> heartbeat{};
    if (pipe2(tether.data(), O_CLOEXEC) != 0 || pipe2(heartbeat.data(), O_CLOEXEC) != 0)
        throw Error(say("Cannot start {}: {}.", command.front(), lastError()));
    Strings arguments{"/bin/sh", "-c", script, "lockscope-tether", folderToRemove.string()};
    arguments.insert(arguments.end(), command.begin(), command.end());
    std::vector<char*> argv;
    for (auto& argument : arguments)
        argv.push_back(argument.data());
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, tether[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_APPEND,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, heartbeat[1], 3);
    posix_spawn_file_actions_addclosefrom_np(&actions, 4);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    const int failure = posix_spawn(&m_shell, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    close(tether[0]);
    close(heartbeat[1]);
    m_tether = tether[1];
    m_heartbeat = heartbeat[0];
    if (failure != 0) {
        close(m_tether);
        close(m_heartbeat);
        throw Error(say("Cannot start {}: {}.", command.front(), std::generic_category().message(failure)));
    }
}

TetheredProcess::~TetheredProcess()
{
    close(m_tether);
    waitpid(m_shell, nullptr, 0);
    close(m_heartbeat);
}

bool TetheredProcess::awaitEnd(int milliseconds) const
{
    pollfd heartbeat{m_heartbeat, POLLIN, 0};
    return poll(&heartbeat, 1, milliseconds) > 0;
}

} // namespace lockscope::platform
