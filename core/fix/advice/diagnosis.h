#pragma once

#include "core/base/model/recording.h"

namespace lockscope {

struct Diagnosis {
    std::string pattern; ///< A stable name from docs/fixes.md; `none` when nothing went wrong.
    std::string title;
    Strings explanation;  ///< Paragraphs of plain text.
    Strings otherCauses;  ///< Patterns that fit the evidence too. Empty when it settles `pattern`.
    std::string question; ///< Whose answer would settle it.

    /// The explanation, and then what is in doubt.
    Strings paragraphs() const;
    /// For the cause of a copy's deadlock. The copy may pick another victim than production did, and only that one
    /// counts.
    void takeVictimFrom(const Diagnosis& reported, const Strings& sessions);
};

/// What went wrong in a replay so far: its first deadlock, or else its waits or its results.
Diagnosis diagnose(const Recording& replay);

/// The cause of one deadlock. The catalog may be empty; `replay` is the run that it comes from, if any.
Diagnosis diagnose(const Deadlock& deadlock, const Catalog& catalog, const Recording* replay = nullptr);

/// The cause of the waits in one frame of a capture or a report.
Diagnosis diagnose(const Frame& frame, const Catalog& catalog);

/// For a transaction that failed with one of the errors of `isSnapshotError`.
Diagnosis snapshotConflict(int error);

/// Sets the `pattern` of each deadlock that has none, and the `origin` of the locks that they wait for.
void namePatterns(Recording& recording);

} // namespace lockscope
