#pragma once

#include "core/input/report/key_decoder.h"
#include "core/input/report/parser.h"

namespace lockscope::test {

/// All that has to survive pasting, as text.
inline std::string digestOf(std::vector<Deadlock> deadlocks)
{
    std::string digest;
    const auto add = [&](const Lock& lock) {
        digest += fmt::format("  {} {}.{} {} {} {} ({})\n", lock.granted ? "holds" : "waits", lock.table, lock.index,
                              lock.partition, lock.mode, kindName(lock.kind), keyText(lock.key, {}, false));
    };
    for (auto& deadlock : deadlocks) {
        decodeKeys(deadlock, {});
        digest += fmt::format("victim {}\n", deadlock.victim);
        for (const auto& member : deadlock.transactions) {
            digest += fmt::format("{}: {}\n", member.id, squeeze(member.sql));
            std::ranges::for_each(member.holds, add);
            if (member.waits)
                add(*member.waits);
        }
    }
    return digest;
}

inline std::string digestOf(std::string_view text)
{
    return digestOf(parseReport(text).deadlocks);
}

/// The deadlock of a status, from its first mark to its last.
inline std::string sectionOf(const std::string& status)
{
    const auto start = status.find("*** (1) TRANSACTION");
    return status.substr(start, status.find('\n', status.find("WE ROLL BACK")) + 1 - start);
}

} // namespace lockscope::test
