#include "core/search/scan/sandbox_pool.h"

#include "core/server/sandbox.h"

#include <future>

namespace lockscope::scan {

SandboxPool::SandboxPool(const Server& server, std::size_t mostThreads)
    : m_servers(server.sandbox ? std::max<std::size_t>(mostThreads, 1) : 1),
      m_kind(server.sandbox ? server.sandbox->server().version.id() : "")
{
    m_servers.front() = server;
}

void SandboxPool::run(std::size_t count, const std::function<void(Workbench&, std::size_t)>& job,
                      const std::function<void(std::size_t, const std::string&)>& failed, const std::stop_token& stop,
                      std::size_t jobsInAll)
{
    std::atomic<std::size_t> next = 0;
    const auto work = [&](std::optional<Server>& server, const std::stop_token& notNeeded) {
        std::optional<Workbench> bench;
        while (next < count) {
            if (!server)
                server = Server::startSandbox(m_kind, notNeeded);
            if (!bench)
                bench.emplace(*server, stop);
            const auto number = next++;
            try {
                throwIfStopped(stop);
                if (number < count)
                    job(*bench, number);
            } catch (const Error& error) {
                failed(number, error.what());
                bench.reset();
                if (dynamic_cast<const ConnectionError*>(&error) && !m_kind.empty())
                    server.reset();
            }
        }
    };
    // Starting a sandbox takes as long as a few jobs.
    constexpr std::size_t jobsWorthASandbox = 4;
    std::stop_source done;
    std::vector<std::future<void>> others;
    for (std::size_t i = 1;
         i < m_servers.size() && (m_servers[i] || i * jobsWorthASandbox < std::max(count, jobsInAll)); ++i)
        others.push_back(std::async(std::launch::async, work, std::ref(m_servers[i]), done.get_token()));
    auto first = std::async(std::launch::async, work, std::ref(m_servers.front()), stop);
    first.wait();
    next = count;
    done.request_stop();
    // A further sandbox that does not start, as when memory is short, leaves its jobs to the others.
    others.clear();
    try {
        first.get();
    } catch (const Cancelled&) {
        return;
    }
}

} // namespace lockscope::scan
