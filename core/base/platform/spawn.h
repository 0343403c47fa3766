#pragma once

#include "core/base/model/text.h"

#include <spawn.h>

namespace lockscope::platform {

/// How this layer starts programs: with none of our descriptors, and with the signals that we block or ignore restored.
class Spawner {
public:
    Spawner();
    ~Spawner();
    Spawner(const Spawner&) = delete;
    Spawner& operator=(const Spawner&) = delete;

    void pass(int ours, int theirs);
    void appendOutputTo(const std::string& file);
    /// Keeps Ctrl+C at the terminal from reaching the program.
    void detach() { m_flags |= POSIX_SPAWN_SETSID; }
    /// Gives the process id. `environment` holds `NAME=VALUE` to set beside ours. Throws Error.
    int start(Strings command, Strings environment = {});

private:
    posix_spawn_file_actions_t m_actions{};
    short m_flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
    int m_firstClosed = 3;
};

} // namespace lockscope::platform
