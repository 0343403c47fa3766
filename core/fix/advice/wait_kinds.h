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
};

/// The kind that cost most time comes first.
std::vector<WaitKind> waitKindsOf(const Recording& recording);

/// Advice for the kind's cause, with the changed statement where there is one. All of it is untested.
std::vector<Fix> adviceFor(const WaitKind& kind, const Catalog& catalog);

} // namespace lockscope
