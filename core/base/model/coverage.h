#pragma once

#include "core/base/model/text.h"

namespace lockscope {

/// Something that a search did not test.
struct Gap {
    enum class Kind {
        Input,       ///< A transaction that cannot be run as it is given.
        Budget,      ///< The time or a limit ran out, or the search was stopped.
        Pause,       ///< A pause inside a statement may matter, and cannot be placed.
        Timing,      ///< The outcome depends on a race inside the server.
        FailingStep, ///< A step failed in every run, so its locks were never taken.
        Comparison   ///< The final data could not be checked.
    };

    Strings statements; ///< Those that it is about, unless the reason names them.
    std::string reason;
    Kind kind = Kind::Input;

    bool operator==(const Gap&) const = default;
};

/// Something that a search took for granted.
struct Assumption {
    enum class Kind {
        Reading, ///< How LockScope understood what it was given.
        Guess,   ///< A statement or a table that nobody has seen.
        Server   ///< The copy ran on a server that may lock otherwise than the real one.
    };

    Kind kind = Kind::Reading;
    std::string text;

    bool operator==(const Assumption&) const = default;
};

enum class Verdict { Pending, Proven, Conditional, Refuted, Untested };

std::string_view verdictName(Verdict verdict);
/// Whether every test was run and passed.
constexpr bool passed(Verdict verdict)
{
    return verdict == Verdict::Proven || verdict == Verdict::Conditional;
}

/// How far a result reaches. Every search gives one, and only it can say "complete" or "proven".
struct Coverage {
    std::vector<Gap> gaps;
    std::vector<Assumption> assumptions;

    void add(Gap::Kind kind, const std::string& reason) { addOnce(gaps, {{}, reason, kind}); }
    void add(Assumption::Kind kind, const std::string& text) { addOnce(assumptions, {kind, text}); }
    void add(const Coverage& other);

    bool complete() const { return gaps.empty(); }
    /// For a change in which the searches found nothing wrong.
    Verdict verdict() const;
    /// Of all gaps, or of those of one kind.
    Strings reasons(std::optional<Gap::Kind> only = {}) const;
    Strings assumed() const { return mapped(assumptions, &Assumption::text); }
    /// The assumptions that may be untrue of the user's application or server.
    Strings conditions() const;
};

} // namespace lockscope
