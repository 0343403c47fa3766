#include "core/base/platform/process.h"

#include "core/base/model/error.h"
#include "core/base/platform/spawn.h"
#include "core/base/platform/system.h"

#include <QStandardPaths>

#include <QScopeGuard>
#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace lockscope::platform {

namespace fs = std::filesystem;

fs::path findProgram(const std::string& name)
{
    const auto wanted = QString::fromStdString(name);
    auto found = QStandardPaths::findExecutable(wanted);
    // Servers are installed where an ordinary user's PATH does not reach.
    if (found.isEmpty())
        found = QStandardPaths::findExecutable(wanted, {"/usr/sbin", "/usr/local/sbin", "/usr/local/mysql/bin"});
    return found.toStdString();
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
    m_tether = tether[1];
    m_heartbeat = heartbeat[0];
    Spawner spawner;
    spawner.pass(tether[0], STDIN_FILENO);
    spawner.appendOutputTo(log);
    spawner.pass(heartbeat[1], 3);
    spawner.detach();
    try {
        m_shell = spawner.start(arguments);
    } catch (const Error&) {
        std::ranges::for_each(std::array{tether[0], tether[1], heartbeat[0], heartbeat[1]}, close);
        throw;
    }
    close(tether[0]);
    close(heartbeat[1]);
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

bool runQuietly(const Strings& command, const fs::path& folder, const fs::path& log, const std::stop_token& stop)
{
    const auto done = folder / "succeeded";
    const TetheredProcess process(underShell(R"(cd "${0%/*}" && TMPDIR=. "$@" && : >"$0")", done, command), log, {});
    constexpr int pollMilliseconds = 10;
    while (!process.awaitEnd(pollMilliseconds))
        throwIfStopped(stop);
    return fs::remove(done);
}

int runForUser(const Strings& command, const Strings& environment, const std::stop_token& stop)
{
    using namespace std::chrono_literals;
    // Our end of descriptor 3 closes however we end. The watcher then ends the command's whole process group.
    constexpr const char* script =
        R"(( (trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 1; kill -KILL 0) >/dev/null 2>&1 & )
        exec "$@" 3<&-)";
    const auto& program = command.front();
    if (contains(program, "/") ? access(program.c_str(), X_OK) != 0
                               : QStandardPaths::findExecutable(QString::fromStdString(program)).isEmpty())
        throw Error(say("Cannot start {}: {}.", program,
                        contains(program, "/") ? lastError() : std::generic_category().message(ENOENT)));
    std::array<int, 2> tether{};
    if (pipe2(tether.data(), O_CLOEXEC) != 0)
        throw Error(say("Cannot start {}: {}.", program, lastError()));
    auto untie = qScopeGuard([&] { std::ranges::for_each(tether, close); });
    Spawner spawner;
    spawner.pass(STDERR_FILENO, STDOUT_FILENO);
    spawner.pass(tether[0], 3);
    spawner.detach();
    const int process = spawner.start(underShell(script, "lockscope", command), environment);

    int status = 0;
    for (; waitpid(process, &status, WNOHANG) == 0; std::this_thread::sleep_for(2ms)) {
        if (stop.stop_requested()) {
            untie.dismiss();
            std::ranges::for_each(tether, close);
            waitpid(process, &status, 0);
            throw Cancelled();
        }
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

} // namespace lockscope::platform
