#pragma once

#include "core/base/model/lock.h"

#include <map>

namespace lockscope {

enum class LogSource {
    None,
    GeneralLog,
    SlowLog,
    BinaryLog, ///< It has no reads, and a statement may be rebuilt from the row that it changed.
    OtherRun,  ///< Another run of the same transaction, in a binary log, stands in for this one.
    User       ///< Has read the statements in the application's code.
};

/// What a query log adds to a reported transaction, besides its earlier statements.
struct Logged {
    LogSource source = LogSource::None;
    /// The application's statement that waited, when the report has it cut or shows a trigger's or a routine's.
    std::string sent;
    Strings later; ///< What a transaction that survived went on to run.
    std::string isolation;
    std::map<std::string, std::string> variables; ///< Such as `sql_mode`, with their SQL expressions.
    /// For each earlier statement and then the waiting one, its rank by time among those of the whole deadlock.
    std::vector<int> ranks;
    bool whole = false; ///< No earlier statement can be missing.
    bool autocommit = false;
};

struct Transaction {
    std::string id;
    std::string session;
    std::uint64_t thread = 0;
    std::string account; ///< Host, user and state, as the report runs them together.
    std::string sql;
    bool sqlCut = false;
    Strings earlierStatements; ///< Of the same transaction, where a capture or a log has them.
    /// Positions of those that were not seen, and are what the application usually runs there.
    std::vector<int> earlierDeduced;
    int step = 0;
    Locks holds;
    std::optional<Lock> waits;
    int activeSeconds = 0;
    int lockStructs = 0;
    int rowLocks = 0;
    int undoEntries = 0;
    int tablesInUse = 0;
    bool locksCut = false; ///< The server stopped listing its locks.
    int line = 0;
    Logged logged;
};

enum class DeadlockKind { Cycle, TooDeep, ClusterConflict };
enum class Dialect { Unknown, MySqlOld, MySql8, MariaDb };

struct Deadlock {
    DeadlockKind kind = DeadlockKind::Cycle;
    Dialect dialect = Dialect::Unknown;
    std::string time; ///< `YYYY-MM-DD HH:MM:SS` on the server's clock; empty when unknown.
    std::string pattern;
    int victim = 0; ///< Position in `transactions`, from 1; 0 when unknown.
    std::vector<Transaction> transactions;
    Locks bystanders; ///< Locks in the same queues, of transactions outside the cycle.
    Strings caveats;  ///< What the source cannot tell.
    std::string raw;
    int firstLine = 0;
    std::string server; ///< Family and version, such as `mysql 8.4`, where a log tells.

    void forEachLock(const std::function<void(Lock&)>& visit)
    {
        for (auto& transaction : transactions) {
            std::ranges::for_each(transaction.holds, visit);
            if (transaction.waits)
                visit(*transaction.waits);
        }
        std::ranges::for_each(bystanders, visit);
    }
};

} // namespace lockscope
