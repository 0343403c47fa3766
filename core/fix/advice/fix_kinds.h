#pragma once

#include "core/fix/advice/fix.h"

namespace lockscope::advice {

struct Case;

/// One kind of fix: what it is, what it is for, and how to apply it to a scenario.
struct FixKind {
    std::string id;
    int weight = 0;   ///< How much it blocks and changes. Lighter fixes rank higher.
    Strings patterns; ///< Those that it is advice for; `*` stands for all.
    /// The ways to apply it, the lightest first. Null for advice that no scenario can express.
    std::vector<Scenario> (*apply)(const Case&) = nullptr;
    std::string title;
    std::string explanation;
    std::string cost;
    std::string whyUntested;
    Strings tempting;     ///< Patterns for which it is tested because people reach for it, though it seldom helps.
    std::string duty;     ///< What the application has to do, which no scenario can show.
    bool narrows = false; ///< It means to change fewer rows than the statement matches.

    bool suits(const std::string& pattern) const
    {
        return pattern != "none" &&
               (has(patterns, pattern) || (has(patterns, "*") && pattern != "hot-row" && pattern != "large-batch"));
    }
    Fix describe() const
    {
        return {.id = id,
                .title = title,
                .explanation = explanation,
                .cost = cost,
                .duties = duty.empty() ? Strings() : Strings{duty}};
    }
};

/// Lightest first.
std::vector<FixKind> fixKinds();

} // namespace lockscope::advice
