#include "core/fix/advice/fix_kinds.h"

#include "core/fix/advice/rewrites.h"

namespace lockscope::advice {
namespace {

std::vector<FixKind> changesToStatements()
{
    return {
        {"match-column-type",
         5,
         {"type-mismatch"},
         matchColumnType,
         say("Compare text with text"),
         say("Quote the value, or bind it as a string, so that the column's index can be used."),
         say("'7' no longer matches '07' or '7x', as the number did.")},
        {"compare-bare-column",
         6,
         {},
         compareBareColumn,
         say("Compare the column itself with a range"),
         say("An index cannot serve a condition on DATE() of its column. A range matches the same rows, and lets the "
             "statement read and lock only those."),
         say("None."),
         "",
         {"no-usable-index"}},
        {"atomic-update",
         8,
         {"lost-update"},
         updateInPlace,
         say("Compute the new value in the UPDATE"),
         say("An UPDATE reads the latest value under its own lock, so nothing can come between the read and the "
             "write."),
         say("It works only where SQL can express the computation.")},
        {"update-by-primary-key",
         10,
         {"different-indexes", "gap-lock-then-insert", "no-usable-index", "missed-partition-pruning"},
         changeByPrimaryKey,
         say("Update by primary key"),
         say("Find the rows with a plain read, and change them by primary key, with the old condition kept as a guard. "
             "Every writer then locks the row's primary record first, and locks nothing when there is no row."),
         say("A read before the write. A row that starts to match between the two is left alone.")},
        {"add-partition-key",
         10,
         {"missed-partition-pruning"},
         addPartitionKey,
         say("Name the partition key"),
         say("With the partition column in its condition, the statement searches and locks one partition."),
         say("The application has to know that value."),
         "",
         {},
         "",
         true},
        {"skip-locked",
         12,
         {"queue-table"},
         skipLocked,
         say("SKIP LOCKED"),
         say("Each worker passes over the rows that another has locked, and takes the next free one."),
         say("Jobs no longer start strictly in order. It needs MySQL 8 or MariaDB 10.6."),
         "",
         {"gap-lock-then-insert", "different-indexes"},
         say("Take an empty result to mean that no job is free just now, not that there is none.")},
        {"no-idle-transaction",
         12,
         {"metadata-pile-up", "idle-transaction", "metadata-deadlock"},
         dropNeedlessTransaction,
         say("Leave no transaction open"),
         say("Work that is a single write, or only reads, needs no transaction around it. In autocommit its locks end "
             "with each statement."),
         say("Its reads no longer share one snapshot.")},
        {"fold-insert-update",
         14,
         {"different-indexes"},
         foldUpdateIntoInsert,
         say("Insert the row complete"),
         say("Insert the row with its final values, and drop the UPDATE that filled them in. The row then never has "
             "the placeholder value that others search for."),
         say("Those values have to be known before the insert.")},
        {"lock-parent-first",
         18,
         {"foreign-key-parent", "foreign-key-cascade"},
         lockParentFirst,
         say("Lock the parent first"),
         say("Take the parent row with FOR UPDATE before touching its children, so that the foreign key's shared lock "
             "never has to be upgraded."),
         say("Transactions on the children of one parent run one at a time.")},
        {"version-check",
         22,
         {"lost-update"},
         checkVersionAndRetry,
         say("Check the old value, and retry"),
         say("Write only if the value is still the one that was read. If no row changed, read it again and repeat."),
         say("A retry loop in the application. It is written out here, as often as there are other sessions.")},
        {"lock-up-front",
         30,
         {"shared-then-exclusive", "opposite-order", "lost-update", "write-skew", "duplicate-key-shared-lock",
          "insert-select", "subquery-shared-lock"},
         lockUpFront,
         say("Lock up front, with FOR UPDATE"),
         say("In a transaction, take the exclusive locks with the first read, so that the second session waits there, "
             "before it holds or has decided anything."),
         say("Locks are held longer. Where the row does not exist, FOR UPDATE locks only a gap, which any number of "
             "sessions can share."),
         "",
         {"check-then-insert"}},
    };
}

std::vector<FixKind> changesToOrder()
{
    const Strings crossings{"opposite-order", "foreign-key-parent", "foreign-key-cascade"};
    const Strings hotRows{"opposite-order", "foreign-key-parent", "shared-then-exclusive", "subquery-shared-lock"};
    return {
        {"sort-batch",
         11,
         {"opposite-order"},
         sortBatches,
         say("Sort the rows of the batch"),
         say("A statement locks its rows in the order in which it lists them. With every batch sorted by the same key, "
             "the later one "
             "waits at the first row that both have."),
         say("Generated ids follow the new order."),
         "",
         {"foreign-key-parent", "duplicate-key-shared-lock", "gap-lock-then-insert", "upsert-second-unique-key"},
         say("Sort every batch for this table in the same way.")},
        {"one-lock-order",
         12,
         {"opposite-order"},
         sortWrites,
         say("Lock rows in one order"),
         say("Every transaction takes its rows sorted by table and key, so the later one waits for the earlier, and "
             "they cannot deadlock on these rows."),
         say("Every piece of code that writes these rows has to keep to the order."),
         "",
         {"foreign-key-parent", "foreign-key-cascade", "subquery-shared-lock"}},
        {"counter-last",
         19,
         {"hot-row"},
         countLast,
         say("Update the counters last"),
         say("Counters that many transactions update are locked at the very end, in one order, and only until the "
             "commit."),
         say("Nothing in the transaction can use their new values."),
         "",
         hotRows},
        {"lock-all-rows-first",
         31,
         crossings,
         lockAllRowsFirst,
         say("Lock every row first, in one ordered statement"),
         say("The transaction starts by locking all the rows of these tables that it will lock later, by primary key "
             "and in its "
             "order. A second one waits there, while it holds nothing that the first needs."),
         say("One more statement for each table, and the rows are held for the whole transaction."),
         "",
         {"shared-then-exclusive", "different-indexes", "insert-select", "subquery-shared-lock",
          "duplicate-key-shared-lock", "unknown"},
         say("Know these keys at that point. The transaction uses each of them later anyway.")},
        {"counter-after-commit",
         34,
         {"hot-row"},
         countAfterCommit,
         say("Update the counters after the commit"),
         say("Each counter gets a statement of its own once the transaction has committed, so it is never locked "
             "together with "
             "anything else."),
         say("For a moment the counter lags behind, and a crash in that moment leaves it wrong."),
         "",
         hotRows,
         say("Accept a counter that is not part of the transaction, or recount it now and then.")},
        {"trigger-write-out",
         36,
         {},
         takeTriggerOut,
         say("Take the trigger's write out of the transaction"),
         say("Drop the trigger, and let the application make its write after the commit, one statement at a time."),
         say("For a moment that write lags behind, and a crash in that moment loses it."),
         "",
         hotRows,
         say("Make that write in every piece of code that fired the trigger.")},
    };
}

std::vector<FixKind> changesToIndexes()
{
    return {
        {"add-index",
         9,
         {"no-usable-index", "large-batch"},
         addIndex,
         say("Add an index on the condition's columns"),
         say("With an index on what it searches by, the statement reads and locks few records."),
         say("One more index to build and to keep up."),
         "",
         {"different-indexes"}},
        {"unique-key-insert-ignore",
         20,
         {"check-then-insert"},
         uniqueKeyAndInsertIgnore,
         say("A unique key, INSERT IGNORE, and a second read"),
         say("The unique key lets only one insert through. The session whose INSERT IGNORE added no row reads again, "
             "finds the other's row, and goes on as if it had been there from the start. An UPDATE that writes back "
             "what was read "
             "computes its value itself, where SQL can, so that no update is lost either."),
         say("Existing duplicates must be removed before the key can be added. IGNORE also turns other errors into "
             "warnings."),
         "",
         {},
         say("When INSERT IGNORE reports 0 rows, go on with the row that the second read returns.")},
        {"find-or-create",
         20,
         {},
         findOrCreateByUniqueKey,
         say("Find or create by a unique key"),
         say("Look for the row with no lock, so that no gap is locked. A unique key then lets only one INSERT through, "
             "and the "
             "session whose INSERT added nothing reads the other's row."),
         say("Existing duplicates must be removed before the key can be added."),
         "",
         {"gap-lock-then-insert"},
         say("When the INSERT reports 0 rows, go on with the row that the second read returns.")},
        {"name-the-row",
         24,
         {"different-indexes"},
         narrowConditionWithIndex,
         say("Name the row exactly, with an index to match"),
         say("Give the write the conditions by which its session found the row, and an index that starts with them. It "
             "then never comes near the other session's row."),
         say("One more index to build and to keep up."),
         "",
         {},
         "",
         true},
        {"narrow-condition",
         24,
         {},
         narrowCondition,
         say("Narrow the condition, with no new index"),
         say("Give the write the conditions by which its session found the row."),
         say("A condition that no index serves is tested only after the record has been locked."),
         "",
         {"different-indexes"},
         "",
         true},
        {"upsert",
         25,
         {"check-then-insert", "duplicate-key-shared-lock"},
         upsert,
         say("INSERT ... ON DUPLICATE KEY UPDATE"),
         say("With a unique key, one statement inserts the row or updates it, under an exclusive lock."),
         say("Where the application computes the new value from the old row, ON DUPLICATE KEY UPDATE often cannot "
             "express that. Existing duplicates must be removed first, and upserts on a second unique key lock gaps."),
         "",
         {"gap-lock-then-insert"}},
        {"pin-index",
         26,
         {"different-indexes"},
         pinIndex,
         say("Pin one index"),
         say("FORCE INDEX keeps the statement off the index whose entries the other session changes."),
         say("The hint stays when the data changes, and fails if the index is renamed.")},
        {"insert-ignore",
         26,
         {},
         insertIgnore,
         say("INSERT IGNORE"),
         say("Turn the duplicate key error into a warning."),
         say("The check for the duplicate still takes a shared lock."),
         "",
         {"duplicate-key-shared-lock"}},
        {"online-ddl",
         28,
         {},
         onlineDdl,
         say("ALTER TABLE with LOCK=NONE"),
         say("Let reads and writes go on while the table is changed."),
         say("It still needs an exclusive metadata lock for a moment, and waits for open transactions to get it."),
         "",
         {"metadata-pile-up"}},
    };
}

std::vector<FixKind> changesToSessions()
{
    const Strings gapsAndSnapshots{
        "gap-lock-then-insert", "insert-select", "no-usable-index",      "type-mismatch",    "missed-partition-pruning",
        "queue-table",          "auto-inc",      "subquery-shared-lock", "snapshot-conflict"};
    const Strings serialised{"different-indexes",
                             "opposite-order",
                             "gap-lock-then-insert",
                             "shared-then-exclusive",
                             "duplicate-key-shared-lock",
                             "foreign-key-parent",
                             "foreign-key-cascade",
                             "delete-reinsert",
                             "upsert-second-unique-key",
                             "insert-select",
                             "subquery-shared-lock",
                             "missed-partition-pruning",
                             "check-then-insert",
                             "lost-update",
                             "write-skew",
                             "snapshot-conflict",
                             "unknown"};
    return {
        {"read-committed",
         40,
         gapsAndSnapshots,
         readCommitted,
         say("READ COMMITTED"),
         say("At this level searches lock no gaps, and let go of the rows that do not match."),
         say("Two reads in one transaction can differ, a lock no longer keeps a missing row missing, and the binary "
             "log has to be row-based."),
         "",
         {"different-indexes", "opposite-order", "duplicate-key-shared-lock", "delete-reinsert",
          "upsert-second-unique-key", "unknown"}},
        {"named-lock", 50, serialised, namedLockForEachKey, say("One request at a time for each key"),
         say("Each session takes a named lock for the key that it works on, and releases it when it is done. Work on "
             "other keys goes on."),
         say("Every writer has to take the lock, check that GET_LOCK returned 1, and release it on every path. It "
             "holds on one server only.")},
        {"serializable",
         60,
         {},
         serializable,
         say("SERIALIZABLE"),
         say("Every read in a transaction takes a shared lock."),
         say("It prevents wrong data by deadlocking, so every transaction needs a retry."),
         "",
         {"lost-update", "write-skew"}},
        {"one-at-a-time",
         80,
         {},
         oneNamedLock,
         say("One request at a time"),
         say("All of these sessions take one named lock, whatever rows they work on."),
         say("They no longer run side by side at all, though readers and other code are not stopped. Every one has to "
             "release the lock on every path."),
         "",
         {"*"}},
        {"lock-tables",
         90,
         {"check-then-insert"},
         lockTables,
         say("LOCK TABLES"),
         say("Each session locks the tables for writing, and unlocks them when it is done."),
         say("It stops the whole table, readers included. An error path that skips UNLOCK TABLES leaves the table "
             "locked for as long as the connection lives, which in a pool is a long time."),
         "",
         {"upsert-second-unique-key", "delete-reinsert", "unknown"}},
        {"batch-in-chunks",
         8,
         {"large-batch"},
         nullptr,
         say("Work in chunks, by primary key"),
         say("Run the statement for one stretch of the primary key at a time, and commit after each. Nobody then waits "
             "longer than one chunk takes."),
         say("It is no longer all or nothing, and others see it half done."),
         say("A small copy has too few rows to show the waiting that it saves.")},
        {"ddl-short-timeout",
         27,
         {"metadata-pile-up"},
         nullptr,
         say("Give the DDL a short timeout, and retry"),
         say("With SET SESSION lock_wait_timeout = 1 the DDL gives up with error 1205, and those behind it go on. Try "
             "it again until it gets through."),
         say("Others still wait for up to 1 s each time, and the DDL gets through only once the open transaction has "
             "ended."),
         say("It shortens the wait, and does not remove it.")},
        {"interleaved-auto-inc",
         95,
         {"auto-inc"},
         nullptr,
         say("innodb_autoinc_lock_mode = 2"),
         say("In this mode no statement takes the AUTO-INC lock."),
         say("A restart, ids with holes, and a row-based binary log."),
         say("It is a setting of the server, which LockScope does not change.")},
        {"single-writer",
         95,
         {"cluster-conflict"},
         nullptr,
         say("Write these rows on one node"),
         say("On one node the two transactions wait for each other instead of aborting."),
         say("That node takes all of these writes."),
         say("The sandbox is not a cluster.")},
        {"retry-transaction",
         100,
         {"*"},
         nullptr,
         say("Retry the whole transaction"),
         say("Whatever else you change, be ready for error 1213: the server has rolled back the whole transaction, so "
             "run all of it again, reads included, a few times at most. After error 1205 only the statement has "
             "failed, so roll back first. Retrying just the failed statement loses or doubles the work before it."),
         say("The work is done twice, and must have no effects outside the database. It does nothing for wrong data "
             "that raises no error."),
         say("It is a change to the application: it does not prevent a deadlock, but survives it.")},
    };
}

} // namespace

std::vector<FixKind> fixKinds()
{
    std::vector<FixKind> kinds;
    for (const auto& group : {changesToStatements(), changesToOrder(), changesToIndexes(), changesToSessions()})
        kinds.insert(kinds.end(), group.begin(), group.end());
    std::ranges::stable_sort(kinds, {}, &FixKind::weight);
    return kinds;
}

} // namespace lockscope::advice
