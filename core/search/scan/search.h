#pragma once

#include "core/search/scan/profile.h"
#include "core/search/scan/report.h"

namespace lockscope::scan {

/// Templates that could deadlock with each other, by their positions.
struct Suspects {
    enum class Kind {
        Pair,
        Ring,
        LoggedRing, ///< Of runs whose keys, as logged, go round in a circle.
        Queue       ///< Two requests wait to insert a key that a third deletes, or inserts and rolls back.
    };

    Kind kind = Kind::Pair;
    std::vector<std::size_t> templates;
    /// Of a ring: the place at which each holds its lock. Of a logged one: how many lines it has sent by then.
    std::vector<std::size_t> holdingPlaces;
    std::vector<Request> runs; ///< Of a logged ring.
};

/// Two long transactions can take ten seconds to search. A first look gives up early, so that every pair gets one soon.
struct FirstLook {
    std::vector<Strings> tablesWithFindings; ///< If it gives up, it makes no scenario of a deadlock in these.
};

struct Verdicts {
    std::vector<Finding> findings;
    std::vector<Gap> undecided;
    bool cutShort = false;       ///< It is of a first look that gave up.
    std::size_t cleanGroups = 0; ///< If that saw no deadlock: how many groups of values need not be tried again.
};

/// Tries the suspects with values that make them meet, in each order that could deadlock. Their profiles are learned.
Verdicts search(Workbench& bench, const Application& application, const Suspects& suspects,
                const std::vector<const Profile*>& profiles, const std::optional<FirstLook>& firstLook = {},
                std::size_t cleanGroups = 0);

/// The fingerprints of these templates' statements.
Strings statementsOf(const std::vector<const Profile*>& profiles);

} // namespace lockscope::scan
