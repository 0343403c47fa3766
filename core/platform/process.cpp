#include "core/platform/process.h"

#include "core/model/error.h"
#include "core/platform/system.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace lockscope::platform {

namespace fs = std::filesystem;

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

Strings underShell(const std::string& script, const std::string& name, const Strings& command)
{
    Strings words{"/bin/sh", "-c", script, name};
    words.insert(words.end(), command.begin(), command.end());
    return words;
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
    auto arguments = command;
    arguments.insert(arguments.begin(), folderToRemove.string());
    arguments = underShell(script, "lockscope-tether", arguments);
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
