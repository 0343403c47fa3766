#pragma once

#include "core/base/model/lock.h"

#include <set>

namespace lockscope {

/// One thing that a step did to a table, or to the named locks.
struct Access {
    enum class Use {
        Record,    ///< Locked one.
        Gap,       ///< Locked some gap of an index.
        Adds,      ///< May have put entries into its indexes. Their locks are implicit, and listed nowhere.
        Removes,   ///< May have taken entries out.
        Numbers,   ///< Drew on its AUTO_INCREMENT, where the numbers can matter.
        Anything,  ///< The server did not show what.
        Snapshot,  ///< Read it without locks, or fixed what later reads will see.
        Publishes, ///< Made changes visible to such reads.
    };

    Use use = Use::Anything;
    std::string table;
    std::string index;
    std::string record; ///< Empty for any.
    bool exclusive = false;
    bool mayBeNew = false; ///< The record may be one that some step adds or removes.
    bool alone = false;    ///< The step wants this one exclusive lock and no other, so waiting for it changes nothing.
    bool released = false;

    auto fields() const { return std::tie(use, table, index, record, exclusive, mayBeNew, alone, released); }
    bool operator<(const Access& other) const { return fields() < other.fields(); }
    /// Whether `later` gets the lock that this frees. Whether it had to wait for that makes no difference.
    bool handsOverTo(const Access& later) const;
    bool conflictsWith(const Access& other) const;
};

/// What a step touched. Two steps whose footprints do not conflict give the same result in either order.
struct Footprint {
    std::set<Access> accesses;
    bool everything = false;

    bool empty() const { return !everything && accesses.empty(); }
    void add(const Footprint& other);
    bool conflictsWith(const Footprint& other) const;
    bool handsOverTo(const Footprint& later) const;
    /// What it does to end a transaction that has touched all this.
    Footprint released(bool undoes) const;
};

/// A name for a record that is the same wherever its key comes from. Different records can share one.
std::string recordName(const Key& key);

} // namespace lockscope
