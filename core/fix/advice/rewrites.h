#pragma once

#include "core/fix/advice/rewrite.h"

/// Each function applies one kind of fix. It gives the ways to do so, the lightest first, or none if the scenario has
/// nothing to apply it to. None of them knows whether its change works: that is for the search to say.
namespace lockscope::advice {

using Ways = std::vector<Scenario>;

// access_rewrites.cpp: how a statement finds its rows.
Ways matchColumnType(const Case& incident);
Ways compareBareColumn(const Case& incident);
Ways changeByPrimaryKey(const Case& incident);
Ways addPartitionKey(const Case& incident);
Ways addIndex(const Case& incident);
Ways pinIndex(const Case& incident);
Ways narrowCondition(const Case& incident);
Ways narrowConditionWithIndex(const Case& incident);

// write_rewrites.cpp: how a read and the write that follows it are put together.
Ways uniqueKeyAndInsertIgnore(const Case& incident);
Ways findOrCreateByUniqueKey(const Case& incident);
Ways upsert(const Case& incident);
Ways insertIgnore(const Case& incident);
Ways updateInPlace(const Case& incident);
Ways checkVersionAndRetry(const Case& incident);
Ways foldUpdateIntoInsert(const Case& incident);

// ordering_rewrites.cpp: the same statements and rows, in another order.
Ways sortWrites(const Case& incident);
Ways sortBatches(const Case& incident);
Ways countLast(const Case& incident);
Ways countAfterCommit(const Case& incident);

// trigger_rewrites.cpp
Ways takeTriggerOut(const Case& incident);

// locking_rewrites.cpp: when row locks are taken.
Ways lockUpFront(const Case& incident);
Ways lockAllRowsFirst(const Case& incident);
Ways lockParentFirst(const Case& incident);
Ways skipLocked(const Case& incident);

// session_rewrites.cpp: what surrounds a session's work.
Ways readCommitted(const Case& incident);
Ways serializable(const Case& incident);
Ways namedLockForEachKey(const Case& incident);
Ways oneNamedLock(const Case& incident);
Ways lockTables(const Case& incident);
Ways dropNeedlessTransaction(const Case& incident);
Ways onlineDdl(const Case& incident);

} // namespace lockscope::advice
