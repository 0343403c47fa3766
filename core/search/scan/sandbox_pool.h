#pragma once

#include "core/server/workbench.h"

namespace lockscope::scan {

/// Threads with a sandbox each, since named locks and deadlock reports belong to a whole server.
class SandboxPool {
public:
    /// The first thread works on `server`. If that is no sandbox, it works alone.
    SandboxPool(const Server& server, std::size_t mostThreads);

    /// Calls `job` for each number below `count`, in ascending order, until a stop is requested. A sandbox that dies
    /// is replaced, and its job is given to `failed`, as is one that throws Error. `jobsInAll` counts those of later
    /// calls too, for which another sandbox may be worth starting now.
    void run(std::size_t count, const std::function<void(Workbench&, std::size_t)>& job,
             const std::function<void(std::size_t, const std::string&)>& failed, const std::stop_token& stop,
             std::size_t jobsInAll = 0);

private:
    std::vector<std::optional<Server>> m_servers;
    std::string m_kind;
};

} // namespace lockscope::scan
