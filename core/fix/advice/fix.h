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
};

/// Advice for a pattern where there is no scenario to change, as with a report. All of it is untested.
std::vector<Fix> adviceFor(const Diagnosis& diagnosis);

} // namespace lockscope
