#include "core/base/platform/system.h"

#include "core/base/model/error.h"

#include <array>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <pwd.h>
#include <random>
#include <termios.h>
#include <unistd.h>

namespace lockscope::platform {

std::string lastError()
{
    return std::generic_category().message(errno);
}

bool isRoot()
{
    return geteuid() == 0;
}

bool hasDisplay()
{
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value && *value != '\0';
    });
}

std::string userName()
{
    static const std::string name = [] {
        const auto* entry = getpwuid(geteuid());
        return entry ? entry->pw_name : "";
    }();
    return name;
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

std::string readSecret(const std::string& prompt, const std::stop_token& stop)
{
    termios usual{};
    const bool terminal = tcgetattr(STDIN_FILENO, &usual) == 0;
    if (terminal) {
        auto silent = usual;
        silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | tcflag_t{ECHONL};
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &silent);
        std::fputs(prompt.c_str(), stderr);
    }
    std::string password;
    constexpr int pollMilliseconds = 50;
    for (pollfd input{STDIN_FILENO, POLLIN, 0}; !stop.stop_requested();) {
        char c = 0;
        if (poll(&input, 1, pollMilliseconds) <= 0)
            continue;
        if (read(STDIN_FILENO, &c, 1) != 1 || c == '\n')
            break;
        password += c;
    }
    if (terminal)
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual);
    throwIfStopped(stop);
    if (password.ends_with('\r'))
        password.pop_back();
    return password;
}

void makeNonBlocking(int socket)
{
    fcntl(socket, F_SETFL, fcntl(socket, F_GETFL) | O_NONBLOCK);
}

bool awaitSockets(const std::vector<SocketWait>& waits, std::chrono::microseconds limit)
{
    using namespace std::chrono_literals;
    auto descriptors = mapped(waits, [](const SocketWait& each) {
        return pollfd{each.socket, static_cast<short>(each.toWrite ? POLLOUT : POLLIN), 0};
    });
    const timespec timeout{limit / 1s, (limit % 1s) / 1ns};
    return ppoll(descriptors.data(), descriptors.size(), &timeout, nullptr) > 0;
}

} // namespace lockscope::platform
