#pragma once

#include "core/base/model/deadlock.h"
#include "core/base/model/frame.h"

#include <map>

namespace lockscope {

inline constexpr int deadlockError = 1213;
inline constexpr int userLockDeadlockError = 3058;
inline constexpr int lockTimeoutError = 1205;
inline constexpr int duplicateKeyError = 1062;
inline constexpr int missingParentError = 1452;
/// MariaDB with innodb_snapshot_isolation: the row has changed since the transaction's snapshot. It is rolled back.
inline constexpr int snapshotConflictError = 1020;

/// MySQL's answer to NOWAIT. MariaDB gives a timeout.
inline constexpr int noWaitError = 3572;
/// DDL has rebuilt the table since the transaction's snapshot.
inline constexpr int tableRebuiltError = 1412;

constexpr bool isTimeoutError(int code)
{
    return code == lockTimeoutError || code == noWaitError;
}

constexpr bool isSnapshotError(int code)
{
    return code == snapshotConflictError || code == tableRebuiltError;
}

constexpr bool isDeadlockError(int code)
{
    return code == deadlockError || code == userLockDeadlockError;
}

/// The statement failed only because of what another session did at the same time, so a retry can succeed.
constexpr bool isConflictError(int code)
{
    return isDeadlockError(code) || isTimeoutError(code) || isSnapshotError(code);
}

/// A syntax error, or a table, column or function that is not there.
constexpr bool isMistake(int code)
{
    return code == 1054 || code == 1064 || code == 1146 || code == 1305;
}

enum class StepStatus { Unsent, Waiting, Done, Skipped };

std::string_view statusName(StepStatus status);

struct StepRecord {
    int number = 0;
    std::string session;
    std::string sql; ///< Empty for a `resume`.
    std::string condition;
    std::string pause; ///< Where it pauses, as written.
    std::string note;
    StepStatus status = StepStatus::Unsent;
    bool blocked = false;
    int error = 0;
    std::string errorMessage;
    std::optional<std::uint64_t> affected;
    std::optional<ResultSet> result;
    std::optional<ResultSet> plan;
    int sentAt = -1;    ///< The first moment at which it had been sent.
    int settledAt = -1; ///< The moment at which the server had settled after that.
    int endedAt = -1;

    bool isResume() const { return sql.empty(); }
};

struct CheckResult {
    std::string name;
    bool passed = false;
    std::string detail;
};

enum class MomentKind { Start, Step, InsideStep, Deadlock, Timeout, End, Waits, Gap };

/// What happened at one point of a recording: small enough to keep for every frame.
struct Moment {
    MomentKind kind = MomentKind::Start;
    int step = 0;
    int deadlock = -1; ///< Position in the recording's deadlocks.
    std::string headline;
    std::map<std::string, int> held; ///< Record locks by session.
    std::int64_t time = 0;           ///< In a capture, milliseconds since 1970.
    int waiters = 0;
    double longestWaitSeconds = 0;

    void countHeld(const Frame& frame);
};

/// Deadlocks of one shape.
struct DeadlockGroup {
    std::string pattern;
    Strings statements;
    Strings tables;
    std::size_t count = 0;
    std::string firstSeen;
    std::string lastSeen;
    std::map<std::string, std::size_t> byTime; ///< Counts by `YYYY-MM-DD HH:MM`, or a prefix of that for long logs.
    std::vector<int> examples;                 ///< Positions in the recording's deadlocks.
};

/// The waiting that one statement, or the locks on one stretch of an index, caused during a capture.
struct WaitCost {
    std::string name;   ///< The blocker's statement as a fingerprint, or such as `wallet.PRIMARY`.
    std::string detail; ///< For an index, the keys.
    double seconds = 0; ///< Summed over all waiters. An estimate, since polls only sample the waits.
    std::uint64_t waits = 0;
};

enum class Source { Replay, Report, Capture };

/// Everything that LockScope shows is one of these. Copies share their frames.
struct Recording {
    Source source = Source::Replay;
    std::string title;
    std::string server;
    /// Of a capture: the global `version`, `sql_mode`, `collation_server`, `lower_case_table_names` and the like.
    Settings settings;
    std::string scenario; ///< The text that was replayed.
    std::string raw;      ///< The report's live section, if any; each deadlock keeps its own text.
    Strings sessions;
    std::shared_ptr<const Catalog> catalog = std::make_shared<Catalog>();
    std::vector<StepRecord> steps;
    std::vector<Deadlock> deadlocks;
    std::vector<DeadlockGroup> groups;
    std::vector<WaitCost> costlyStatements; ///< The worst first, like `costlyRanges`.
    std::vector<WaitCost> costlyRanges;
    std::vector<CheckResult> checks;
    Strings warnings;
    bool finished = false;
    bool masked = false; ///< It holds no real value. That is not stored.

    /// Of a replay that is under way: its scenario, run to the end beforehand, to know what will matter. It is not
    /// stored.
    std::shared_ptr<const Recording> preview;

    std::vector<Moment> moments;
    /// One for each moment. A null one comes from `loadFrame` when it is asked for.
    std::vector<std::shared_ptr<const Frame>> frames;
    std::function<std::shared_ptr<const Frame>(const Recording&, int)> loadFrame;

    int size() const { return static_cast<int>(moments.size()); }
    const Moment& moment(int position) const { return moments.at(static_cast<std::size_t>(position)); }
    std::shared_ptr<const Frame> frame(int position) const;
    void append(Moment moment, Frame frame);

    const StepRecord* step(int number) const;
    /// A deadlock, a timeout, a session left waiting, or a failed check.
    bool wentWrong() const;
};

std::vector<RecordField> fieldsOf(const Lock& lock, const Catalog& catalog);

} // namespace lockscope
