#pragma once

#include "core/fix/advice/lock_facts.h"

/// Each function recognises one cause, and explains it in the terms of the case at hand.
namespace lockscope::advice {

using Finding = std::optional<Diagnosis>;

// server_patterns.cpp: locks above the level of rows, and aborts that are no cycle.
Finding noCycle(const LockFacts& facts);
Finding metadataLocks(const LockFacts& facts);
Finding namedLocks(const LockFacts& facts);
Finding autoIncrement(const LockFacts& facts);
Finding idleTransaction(const LockFacts& facts);
Finding largeBatch(const LockFacts& facts);
Finding hotRow(const LockFacts& facts);

// hidden_lock_patterns.cpp: locks that a statement takes without asking for them.
Finding insertSelect(const LockFacts& facts);
Finding foreignKey(const LockFacts& facts);
Finding deleteAndReinsert(const LockFacts& facts);
Finding upsertOnUniqueKey(const LockFacts& facts);
Finding duplicateKeyShare(const LockFacts& facts);

// scan_patterns.cpp: statements that lock more than they change.
Finding missedPruning(const LockFacts& facts);
Finding noUsableIndex(const LockFacts& facts);
Finding queueTable(const LockFacts& facts);
Finding gapThenInsert(const LockFacts& facts);

// order_patterns.cpp: the same locks, taken in different orders.
Finding sharedThenExclusive(const LockFacts& facts);
Finding differentIndexes(const LockFacts& facts);
Finding indexMerge(const LockFacts& facts);
Finding oppositeOrder(const LockFacts& facts);

// other_causes.cpp: where the statement that took a lock is unknown.
Finding likelyForeignKey(const LockFacts& facts);
void addOtherCauses(const LockFacts& facts, Diagnosis& found);

// race_patterns.cpp: wrong data with no error, from a write that trusted a stale read.
Finding staleRead(const Recording& replay);

} // namespace lockscope::advice
