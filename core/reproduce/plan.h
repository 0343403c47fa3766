#pragma once

#include "core/reproduce/earlier.h"

namespace lockscope::reproduction {

/// One guess at all that the report leaves out.
struct Plan {
    World world;
    std::vector<Earlier> earlier;   ///< For each member.
    std::vector<std::size_t> order; ///< In which the members send their reported statements.
    bool earlierReversed = false;
    std::optional<PausePoint> pause; ///< Inside the statement that is sent first.
    Strings outsider;                ///< Of a session outside the cycle, which ends once the members wait.
    bool outsiderCommits = false;
    bool autocommit = false; ///< For the members that have no earlier statement.

    std::vector<Step> steps(const Evidence& evidence) const;
};

/// The name of a member's session in a scenario.
std::string sessionName(std::size_t member);

/// How near a new report is to the original.
struct Likeness {
    int waits = 0; ///< Members that wait on the right index, in the right mode and kind.
    bool matches = false;
    int flaws = 0;         ///< Weighs the differences in keys, held locks and counts.
    bool sameLocks = true; ///< The keys, the held locks and the plans agree, as far as the original shows them.
    Strings differences;

    bool beats(const Likeness& other) const
    {
        return std::tuple(matches, waits, -flaws) > std::tuple(other.matches, other.waits, -other.flaws);
    }
};

bool sameRequest(const Lock& original, const Lock& found);

/// `found` has the new report's transaction for each member, or null.
Likeness compare(const Evidence& evidence, const std::vector<const Transaction*>& found);

} // namespace lockscope::reproduction
