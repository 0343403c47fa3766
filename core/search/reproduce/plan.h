#pragma once

#include "core/copy/builder/builder.h"
#include "core/search/reproduce/earlier.h"

namespace lockscope::reproduction {

/// Without times, the first is the second.
enum class EarlierOrder { ByTime, ByMember, Reversed };

/// One guess at all that the report leaves out.
struct Plan {
    DataGuess dataGuess;
    std::vector<Earlier> earlier;   ///< For each member.
    std::vector<std::size_t> order; ///< In which the members send their reported statements.
    EarlierOrder earlierOrder = EarlierOrder::ByTime;
    std::vector<PausePoint> pauses; ///< Inside the statements that are sent first, in their order.
    Strings outsider;               ///< Of a session outside the cycle, which ends once the members wait.
    bool outsiderCommits = false;
    bool autocommit = false; ///< For the members that have no earlier statement.
    bool withLater = true;   ///< What a log shows the survivors to have run afterwards.

    /// Up to the deadlock.
    std::vector<Step> steps(const KnownFacts& evidence) const;
    Scenario scenario(const KnownFacts& evidence) const;

private:
    trace::Trace transactions(const KnownFacts& evidence) const;
    std::vector<Turn> turns() const;
    Strings names() const;
};

/// The settings that were seen, with the guessed one where the isolation level was not.
trace::Settings settingsOf(const Member& member, const DataGuess& dataGuess);

/// The name of a member's session in a scenario.
std::string sessionName(std::size_t member);

/// How near a new report is to the original.
struct Likeness {
    int waits = 0; ///< Members that wait on the right index, in the right mode and kind.
    bool matches = false;
    int flaws = 0;          ///< Weighs the differences in keys, held locks and counts.
    bool sameLocks = true;  ///< The keys, the held locks and the plans agree, as far as the original shows them.
    int needlessWrites = 0; ///< Members that have written, although they had not in the original.
    std::vector<std::size_t> exact; ///< The members whose counts agree too.
    Strings differences;

    /// The statement may have failed for the application too, but more likely the rows are wrong.
    void noteFailure(const std::string& session, const std::string& statement, const std::string& error);

    bool beats(const Likeness& other) const
    {
        return std::tuple(matches, waits, -flaws) > std::tuple(other.matches, other.waits, -other.flaws);
    }
};

bool sameRequest(const Lock& original, const Lock& found);

/// `found` has the new report's transaction for each member, or null.
Likeness compare(const KnownFacts& evidence, const std::vector<const Transaction*>& found);

} // namespace lockscope::reproduction
