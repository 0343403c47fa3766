#pragma once

#include "core/advice/diagnosis.h"
#include "core/scenario/scenario.h"

namespace lockscope {

enum class Verdict { Pending, Proven, Refuted, Untested };

std::string_view verdictName(Verdict verdict);

struct Fix {
    std::string id;
    std::string title;
    std::string explanation;
    std::string cost;
    std::optional<Scenario> scenario; ///< The user's scenario with the change; none for advice in words only.
    Strings diff;                     ///< Lines of the change, each starting with `+`, `-` or a space.
    std::string sql;                  ///< The new statements, ready to copy.

    Verdict verdict = Verdict::Pending;
    std::string reason; ///< What a proof covers, what refutes it, or why it is untested.
    int orders = 0;
    std::optional<Scenario> counterexample;
};

/// Advice for a pattern where there is no scenario to change, as with a report. All of it is untested.
std::vector<Fix> adviceFor(const Diagnosis& diagnosis);

} // namespace lockscope
