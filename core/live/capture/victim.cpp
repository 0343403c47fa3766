#include "core/live/capture/victim.h"

#include "core/base/model/recording.h"

namespace lockscope {

int victimInHistory(const Deadlock& deadlock, const std::vector<StatementLog*>& logs)
{
    const auto& members = deadlock.transactions;
    const SeenStatement* failure = nullptr;
    std::size_t victim = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        for (const auto& statement : logs.at(i)->statements()) {
            if (!isSameStatement(members[i].sql, statement.sql))
                continue;
            // It may be rolling back still.
            if (statement.running && std::cmp_equal(i + 1, deadlock.victim))
                return 0;
            if (statement.error == deadlockError && (!failure || statement.ended > failure->ended))
                std::tie(failure, victim) = std::pair(&statement, i);
        }
    }
    if (!failure)
        return 0;
    for (std::size_t i = 0; i < members.size(); ++i)
        if (std::ranges::none_of(logs[i]->statements(), [&](const SeenStatement& each) {
                return isSameStatement(members[i].sql, each.sql) && each.started <= failure->ended &&
                       (each.running || each.ended >= failure->started);
            }))
            return 0;
    return static_cast<int>(victim) + 1;
}

} // namespace lockscope
