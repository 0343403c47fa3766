#include "core/live/capture/likely_cause.h"

#include "core/input/trace/lock_taker.h"

namespace lockscope {

std::string likelyCause(const Lock& lock, const Strings& statements, const Catalog& catalog)
{
    const auto taker = trace::takerOf(lock, statements, catalog);
    return taker ? taker->sql : "";
}

void deduceCauses(Frame& frame, const Catalog& catalog)
{
    std::map<std::string, std::string> known;
    for (auto& wait : frame.waits) {
        const auto* blocker = frame.session(wait.blocker);
        const auto* lock = frame.lock(wait.obstacle >= 0 ? wait.obstacle : wait.request);
        if (!blocker || !lock)
            continue;
        const auto [entry, isNew] = known.try_emplace(wait.blocker + lock->mode + lock->resource());
        if (isNew)
            entry->second =
                wait.obstacle >= 0 && !lock->granted ? blocker->sql : likelyCause(*lock, blocker->statements, catalog);
        wait.likelyCause = entry->second;
    }
}

} // namespace lockscope
