#pragma once

#include "core/advice/evidence.h"

/// Each function recognises one cause, and explains it in the terms of the case at hand.
namespace lockscope::advice {

using Finding = std::optional<Diagnosis>;

// server_patterns.cpp: locks above the level of rows, and aborts that are no cycle.
Finding noCycle(const Evidence& evidence);
Finding metadataLocks(const Evidence& evidence);
Finding namedLocks(const Evidence& evidence);
Finding autoIncrement(const Evidence& evidence);
Finding idleTransaction(const Evidence& evidence);

// hidden_lock_patterns.cpp: locks that a statement takes without asking for them.
Finding insertSelect(const Evidence& evidence);
Finding foreignKey(const Evidence& evidence);
Finding deleteAndReinsert(const Evidence& evidence);
Finding upsertOnUniqueKey(const Evidence& evidence);
Finding duplicateKeyShare(const Evidence& evidence);

// scan_patterns.cpp: statements that lock more than they change.
Finding missedPruning(const Evidence& evidence);
Finding noUsableIndex(const Evidence& evidence);
Finding queueTable(const Evidence& evidence);
Finding gapThenInsert(const Evidence& evidence);

// order_patterns.cpp: the same locks, taken in different orders.
Finding sharedThenExclusive(const Evidence& evidence);
Finding differentIndexes(const Evidence& evidence);
Finding oppositeOrder(const Evidence& evidence);

// race_patterns.cpp: wrong data with no error, from a write that trusted a stale read.
Finding staleRead(const Recording& replay);

} // namespace lockscope::advice
