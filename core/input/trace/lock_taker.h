#pragma once

#include "core/base/model/deadlock.h"

namespace lockscope::trace {

/// The statement that took a lock. No server records this, so it is a deduction.
struct Taker {
    std::size_t position = 0; ///< Among the statements that were given.
    std::string sql;
    std::string origin; ///< Such as `trigger take_stock`, when that took it on the statement's behalf.
    bool namesKey = false;
    bool certain = false; ///< It is the first to name the key, or the only one that can have taken the lock.

    /// How that is known, as a sentence.
    std::string how() const;
};

/// Which of a transaction's statements took a lock on the record, table or name of `lock`. That may also be another
/// transaction's request, where a report does not list what stood in its way.
std::optional<Taker> takerOf(const Lock& lock, const Strings& statements, const Catalog& catalog);
/// Among its earlier statements and then the one that waited. Nothing when its earlier statements are unknown.
std::optional<Taker> takerOf(const Lock& lock, const lockscope::Transaction& transaction, const Catalog& catalog);

/// The lock of a deadlock's member for which another waits; that request itself where the report does not list it.
std::optional<Lock> contestedLock(const Deadlock& deadlock, std::size_t member);

} // namespace lockscope::trace
