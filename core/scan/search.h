#pragma once

#include "core/scan/profile.h"
#include "core/scan/report.h"

namespace lockscope::scan {

/// Templates that could deadlock with each other, by their positions.
struct Suspects {
    enum class Kind {
        Pair,
        Ring,
        Queue ///< Two requests wait to insert a key that a third deletes, or inserts and rolls back.
    };

    Kind kind = Kind::Pair;
    std::vector<std::size_t> templates;
    std::vector<std::size_t> holdingPlaces; ///< Of a ring.
};

struct Verdicts {
    std::vector<Finding> findings;
    std::vector<Undecided> undecided;
};

/// Tries the suspects with values that make them meet, in each order that could deadlock. Their profiles are learned.
Verdicts search(Workbench& bench, const Application& application, const Suspects& suspects,
                const std::vector<const Profile*>& profiles);

/// The fingerprints of these templates' statements.
Strings statementsOf(const std::vector<const Profile*>& profiles);

} // namespace lockscope::scan
