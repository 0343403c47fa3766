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

struct Verdicts {
    std::vector<Finding> findings;
    std::vector<Gap> undecided;
};

/// Tries the suspects with values that make them meet, in each order that could deadlock. Their profiles are learned.
Verdicts search(Workbench& bench, const Application& application, const Suspects& suspects,
                const std::vector<const Profile*>& profiles);

/// The fingerprints of these templates' statements.
Strings statementsOf(const std::vector<const Profile*>& profiles);

} // namespace lockscope::scan
