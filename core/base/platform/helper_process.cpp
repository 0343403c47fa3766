#include "core/base/platform/helper_process.h"

#include "core/base/model/error.h"
#include "core/base/platform/spawn.h"
#include "core/base/platform/system.h"

#include <QStandardPaths>

#include <array>
#include <csignal>
#include <filesystem>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lockscope::platform {

HelperProcess::HelperProcess(const std::string& name)
{
    const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    const auto installed = (folder / LOCKSCOPE_HELPERS_FROM_PROGRAM).lexically_normal();
    const auto program = QStandardPaths::findExecutable(
        QString::fromStdString(name), {QString::fromStdString(folder), QString::fromStdString(installed)});
    if (program.isEmpty())
        throw Error(say("{} is missing. It comes with LockScope, and belongs in {} or {}.", name, folder.string(),
                        installed.string()));
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error(say("Cannot start {}: {}.", name, lastError()));
    Spawner spawner;
    spawner.pass(ends[1], STDIN_FILENO);
    spawner.pass(ends[1], STDOUT_FILENO);
    spawner.detach();
    try {
        m_process = spawner.start({program.toStdString()});
    } catch (const Error&) {
        std::ranges::for_each(ends, close);
        throw;
    }
    close(ends[1]);
    m_socket = ends[0];
}

HelperProcess::~HelperProcess()
{
    close(m_socket);
    kill(m_process, SIGKILL);
    waitpid(m_process, nullptr, 0);
}

bool HelperProcess::ended() const
{
    return awaitSockets({{m_socket}}, {});
}

std::string HelperProcess::ask(std::string line, const std::stop_token& stop) const
{
    const std::stop_callback interrupt(stop, [this] { shutdown(m_socket, SHUT_RDWR); });
    line += '\n';
    for (std::string_view rest = line; !rest.empty();) {
        const auto sent = send(m_socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            break;
        rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    }
    std::string answer;
    for (std::array<char, 4096> block{}; !answer.ends_with('\n');) {
        const auto received = recv(m_socket, block.data(), block.size(), 0);
        if (received == 0 || (received < 0 && errno != EINTR))
            break;
        answer.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(received, 0)));
    }
    throwIfStopped(stop);
    return answer.ends_with('\n') ? answer : "";
}

} // namespace lockscope::platform
