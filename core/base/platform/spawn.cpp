#include "core/base/platform/spawn.h"

#include "core/base/model/error.h"

#include <csignal>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lockscope::platform {
namespace {

std::vector<char*> pointersTo(Strings& words)
{
    std::vector<char*> pointers;
    for (auto& word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

} // namespace

Spawner::Spawner()
{
    posix_spawn_file_actions_init(&m_actions);
}

Spawner::~Spawner()
{
    posix_spawn_file_actions_destroy(&m_actions);
}

void Spawner::pass(int ours, int theirs)
{
    posix_spawn_file_actions_adddup2(&m_actions, ours, theirs);
    m_firstClosed = std::max(m_firstClosed, theirs + 1);
}

void Spawner::appendOutputTo(const std::string& file)
{
    posix_spawn_file_actions_addopen(&m_actions, STDOUT_FILENO, file.c_str(), O_WRONLY | O_CREAT | O_APPEND,
                                     S_IRUSR | S_IWUSR);
    pass(STDOUT_FILENO, STDERR_FILENO);
}

int Spawner::start(Strings command, Strings environment)
{
    for (char** inherited = environ; *inherited; ++inherited) {
        const std::string_view entry = *inherited;
        const auto name = entry.substr(0, entry.find('=') + 1);
        if (!findIf(environment, [&](const std::string& each) { return each.starts_with(name); }))
            environment.emplace_back(entry);
    }
    posix_spawn_file_actions_addclosefrom_np(&m_actions, m_firstClosed);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, m_flags);
    int process = -1;
    const int failure = posix_spawnp(&process, command.front().c_str(), &m_actions, &attributes,
                                     pointersTo(command).data(), pointersTo(environment).data());
    posix_spawnattr_destroy(&attributes);
    if (failure != 0)
        throw Error(say("Cannot start {}: {}.", command.front(), std::generic_category().message(failure)));
    return process;
}

} // namespace lockscope::platform
