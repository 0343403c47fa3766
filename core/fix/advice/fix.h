#pragma once

#include "core/base/model/coverage.h"
#include "core/base/model/race_result.h"
#include "core/fix/advice/diagnosis.h"
#include "core/scenario/scenario.h"

namespace lockscope {

/// A statement that only changes its place stands twice: as MovedAway where it was, and as MovedHere.
enum class Change { Same, Added, Removed, MovedAway, MovedHere };

struct DiffLine {
    Change change = Change::Same;
    std::string session; ///< Empty for a change to the schema.
    std::string text;

    /// Starts with `+`, `-` or a space.
    std::string written() const;
};

/// The change as one would write it in the framework that the SQL seems to come from. It is never tested.
struct FrameworkAdvice {
    std::string framework;
    std::string code;
};

/// The row locks that the transactions take when each runs alone, as they are and with a fix.
struct RowLocks {
    std::uint64_t before = 0;
    std::uint64_t after = 0;
    std::uint64_t tableRows = 0; ///< Of the largest table that they were counted on.
    bool realSize = false;       ///< That is production's size, and not a guess at it.

    bool widens() const { return after > 2 * before + 20; }
    std::string sentence() const;
};

struct Fix {
    std::string id;
    std::string title;
    std::string explanation;
    std::string cost;
    std::optional<Scenario> scenario; ///< The user's scenario with the change; none for advice in words only.
    std::vector<DiffLine> diff;
    std::string sql; ///< The new statements, ready to copy.

    Verdict verdict = Verdict::Pending;
    std::string reason; ///< What a proof covers, what refutes it, or why it is untested.
    int orders = 0;
    std::optional<Scenario> counterexample;
    Strings duties; ///< What the application has to do for the proof to hold.
    std::optional<FrameworkAdvice> inFramework;
    std::optional<RaceResult> race;
    Strings assumes; ///< What a conditional verdict rests on.
    std::optional<RowLocks> rowLocks;
    int explanationsFailed = 0; ///< Other ways to get the reported deadlock, under which it did not pass.
};

/// Advice for a pattern where there is no scenario to change, as with a report. All of it is untested.
std::vector<Fix> adviceFor(const Diagnosis& diagnosis);

} // namespace lockscope
