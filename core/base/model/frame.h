#pragma once

#include "core/base/model/lock.h"

#include <map>
#include <memory>

namespace lockscope {

/// One session waiting for another. The numbers are positions in the frame's locks.
struct Wait {
    std::string waiter;
    std::string blocker; ///< Empty when the source does not name it.
    int request = -1;
    int obstacle = -1;       ///< -1 when the blocker's lock is not listed.
    std::string likelyCause; ///< The blocker's statement that most likely took its lock. A deduction.
};

/// Server variables by their names.
using Settings = std::map<std::string, std::string>;

enum class Activity { Idle, Running, Waiting, Paused, Ended };

struct SessionState {
    std::string name;
    Activity activity = Activity::Idle;
    bool inTransaction = false;
    bool victim = false;
    int step = 0;
    std::string sql; ///< Its current or last statement.
    std::string isolation;
    std::string account; ///< `user@host`

    // Only a capture knows these.
    std::string transactionId;
    int ageSeconds = 0;
    double waitSeconds = 0;
    Strings statements; ///< Of its transaction so far, oldest first.
    bool statementsMissed = false;
    /// Positions of those that were not seen, and are what the application usually runs there. They have no step.
    std::vector<int> statementsDeduced;
    Settings settings;       ///< Where they differ from the recording's.
    std::string explanation; ///< What it is, if no client's connection: a prepared XA transaction, an applier.
    std::uint64_t rowsLocked = 0;
    std::uint64_t rowsChanged = 0;
    std::string program; ///< As its client names itself.
};

enum class RecordState { Committed, Inserted, Deleted };

struct IndexRecord {
    Key key;
    RecordState state = RecordState::Committed;
    bool adjacent = true; ///< Known to follow the record before it directly.
};

/// The records of one index, or of some stretches of it, in index order.
struct IndexStrip {
    std::string table;
    std::string partition;
    std::string index;
    std::vector<IndexRecord> records;
    bool reachesEnd = true;
};

struct ResultSet {
    Strings columns;
    std::vector<Row> rows;
};

struct TableData {
    std::string table;
    ResultSet content;             ///< Uncommitted changes included.
    std::vector<bool> uncommitted; ///< For each row.
    bool cut = false;
};

/// The state of the locks at one moment. Never changed once it is in a recording.
struct Frame {
    Locks locks;
    std::vector<Wait> waits;
    std::vector<SessionState> sessions;
    std::vector<std::shared_ptr<const IndexStrip>> strips;
    std::vector<std::shared_ptr<const TableData>> data;
    Strings unlisted;        ///< Sessions whose list of locks the server cut short.
    Strings notes;           ///< What this frame cannot tell.
    bool unreadable = false; ///< It only stands in for one that its file would not give, and is never saved.

    const Lock* lock(int position) const
    {
        return position < 0 ? nullptr : &locks.at(static_cast<std::size_t>(position));
    }
    const SessionState* session(std::string_view name) const
    {
        return findIf(sessions, [&](const SessionState& each) { return each.name == name; });
    }
};

} // namespace lockscope
