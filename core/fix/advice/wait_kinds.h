#pragma once

#include "core/fix/advice/fix.h"

namespace lockscope {

/// Waits with one cause, in the same tables.
struct WaitKind {
    Diagnosis cause;
    std::size_t count = 0;
    double seconds = 0; ///< Summed over all waiters. An estimate, since a capture only samples the waits.
    std::size_t timeouts = 0;
    Strings statements; ///< Fingerprints: the blockers' first.
    Strings tables;
    Strings accounts;
    std::string blocking; ///< One statement that took the lock, as it was sent.
    int moment = 0;       ///< That shows it best.
    std::string waiting;  ///< One statement that waited, as it was sent.
    Strings transaction;  ///< The most that was seen of a blocker's.
    Strings programs;
    std::uint64_t rowsLocked = 0; ///< The most that a blocker had.
    std::uint64_t rowsChanged = 0;
    std::size_t mostWaiters = 0;
    double longestSeconds = 0;
    std::int64_t firstSeen = 0; ///< In milliseconds since 1970.
    std::int64_t lastSeen = 0;

    /// Names it among a case's findings.
    std::string key() const { return fmt::format("wait {} {}", cause.pattern, join(tables, ",")); }
    /// How many waited and for how long, as a sentence.
    std::string cost() const;
};

/// The kind that cost most time comes first.
std::vector<WaitKind> waitKindsOf(const Recording& recording);

/// The kind whose waits this moment shows best; null if it has none.
const WaitKind* waitKindAt(const std::vector<WaitKind>& kinds, const Recording& recording, int position);

/// Advice for the kind's cause, with the changed statement where there is one. All of it is untested.
std::vector<Fix> adviceFor(const WaitKind& kind, const Catalog& catalog);

} // namespace lockscope
