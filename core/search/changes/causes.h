#pragma once

#include "core/search/load/load.h"
#include "core/search/scan/report.h"

namespace lockscope::changes {

/// One kind of deadlock, from wherever it is known.
struct Kind {
    enum class Source { Reported, Load, Scan };
    Source source = Source::Load;
    DeadlockGroup group;
    std::string title;
    std::optional<Deadlock> example;
    std::optional<Scenario> scenario;
};

std::vector<Kind> kindsOf(const load::LoadResult& result, const Catalog& catalog);
Kind kindOf(const scan::Finding& finding);

/// Kinds that share a table. One habit of the code shows as many kinds, and one change can end them all.
struct Cause {
    std::vector<Kind> kinds; ///< Those that happened first, the most frequent leading. It names the cause.
    Strings tables;          ///< Sorted.

    const Kind& leading() const { return kinds.front(); }
    std::size_t countIn(Kind::Source source) const;
    bool concerns(const Strings& others) const { return std::ranges::find_first_of(tables, others) != tables.end(); }
    /// Whether a statement with this fingerprint has waited in any of them.
    bool hasWaited(const std::string& fingerprint) const;
};

/// The most frequent first.
std::vector<Cause> gatherCauses(std::vector<Kind> kinds);

} // namespace lockscope::changes
