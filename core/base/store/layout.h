#pragma once

#include "core/base/store/codec.h"

#include <tuple>

/// The names under which things are stored. Files hold them, so a name is never changed or used for something else.
/// A field that has its default value is left out, so a default is never changed either.
namespace lockscope::store {

template <typename Owner, typename Type>
struct Field {
    const char* name;
    Type Owner::*member;
};
template <typename Owner, typename Type>
Field(const char*, Type Owner::*) -> Field<Owner, Type>;

template <typename Enum>
using Names = std::vector<std::pair<Enum, std::string_view>>;

inline Names<LockKind> namesOf(LockKind /*tag*/)
{
    return {{LockKind::Record, "record"},     {LockKind::Gap, "gap"},
            {LockKind::NextKey, "next-key"},  {LockKind::InsertIntention, "insert-intention"},
            {LockKind::Table, "table"},       {LockKind::AutoInc, "auto-inc"},
            {LockKind::Metadata, "metadata"}, {LockKind::User, "user"}};
}

inline Names<Activity> namesOf(Activity /*tag*/)
{
    using enum Activity;
    return {{Idle, "idle"}, {Running, "running"}, {Waiting, "waiting"}, {Paused, "paused"}, {Ended, "ended"}};
}

inline Names<RecordState> namesOf(RecordState /*tag*/)
{
    using enum RecordState;
    return {{Committed, "committed"}, {Inserted, "inserted"}, {Deleted, "deleted"}};
}

inline Names<DeadlockKind> namesOf(DeadlockKind /*tag*/)
{
    return {{DeadlockKind::Cycle, "cycle"},
            {DeadlockKind::TooDeep, "too-deep"},
            {DeadlockKind::ClusterConflict, "cluster-conflict"}};
}

inline Names<Dialect> namesOf(Dialect /*tag*/)
{
    using enum Dialect;
    return {{Unknown, "unknown"}, {MySqlOld, "my-sql-old"}, {MySql8, "my-sql8"}, {MariaDb, "maria-db"}};
}

inline Names<LogSource> namesOf(LogSource /*tag*/)
{
    using enum LogSource;
    return {{None, "none"}, {GeneralLog, "general"}, {SlowLog, "slow"}, {BinaryLog, "binary"}, {OtherRun, "other-run"}};
}

inline Names<StepStatus> namesOf(StepStatus /*tag*/)
{
    using enum StepStatus;
    return {{Unsent, "unsent"}, {Waiting, "waiting"}, {Done, "done"}, {Skipped, "skipped"}};
}

inline Names<MomentKind> namesOf(MomentKind /*tag*/)
{
    return {
        {MomentKind::Start, "start"},       {MomentKind::Step, "step"},       {MomentKind::InsideStep, "inside-step"},
        {MomentKind::Deadlock, "deadlock"}, {MomentKind::Timeout, "timeout"}, {MomentKind::End, "end"},
        {MomentKind::Waits, "waits"},       {MomentKind::Gap, "gap"}};
}

inline Names<Source> namesOf(Source /*tag*/)
{
    return {{Source::Replay, "replay"}, {Source::Report, "report"}, {Source::Capture, "capture"}};
}

inline Names<ColumnType> namesOf(ColumnType /*tag*/)
{
    using enum ColumnType;
    return {
        {Integer, "integer"}, {Decimal, "decimal"}, {Float, "float"}, {Double, "double"},      {Bit, "bit"},
        {Year, "year"},       {Date, "date"},       {Time, "time"},   {DateTime, "date-time"}, {Timestamp, "timestamp"},
        {Enum, "enum"},       {Set, "set"},         {Char, "char"},   {Text, "text"},          {Binary, "binary"},
        {Other, "other"}};
}

inline Names<ProgramKind> namesOf(ProgramKind /*tag*/)
{
    using enum ProgramKind;
    return {{Trigger, "trigger"}, {View, "view"}, {Procedure, "procedure"}, {Function, "function"}};
}

constexpr auto layoutOf(const Key* /*tag*/)
{
    return std::tuple(Field{"fields", &Key::fields}, Field{"supremum", &Key::supremum}, Field{"guessed", &Key::guessed},
                      Field{"cut", &Key::cut});
}

constexpr auto layoutOf(const RawField* /*tag*/)
{
    return std::tuple(Field{"bytes", &RawField::bytes}, Field{"null", &RawField::null}, Field{"cut", &RawField::cut});
}

constexpr auto layoutOf(const Lock* /*tag*/)
{
    return std::tuple(Field{"session", &Lock::session}, Field{"schema", &Lock::schema}, Field{"table", &Lock::table},
                      Field{"partition", &Lock::partition}, Field{"index", &Lock::index}, Field{"page", &Lock::page},
                      Field{"heap_no", &Lock::heapNo}, Field{"mode", &Lock::mode}, Field{"kind", &Lock::kind},
                      Field{"key", &Lock::key}, Field{"granted", &Lock::granted}, Field{"paused", &Lock::paused},
                      Field{"inferred", &Lock::inferred}, Field{"delete_marked", &Lock::deleteMarked},
                      Field{"inner_page", &Lock::innerPage}, Field{"step", &Lock::step}, Field{"order", &Lock::order},
                      Field{"line", &Lock::line}, Field{"dump", &Lock::dump}, Field{"origin", &Lock::origin},
                      Field{"instant_row", &Lock::instantRow});
}

constexpr auto layoutOf(const Wait* /*tag*/)
{
    return std::tuple(Field{"waiter", &Wait::waiter}, Field{"blocker", &Wait::blocker},
                      Field{"request", &Wait::request}, Field{"obstacle", &Wait::obstacle},
                      Field{"likely_cause", &Wait::likelyCause});
}

constexpr auto layoutOf(const SessionState* /*tag*/)
{
    return std::tuple(Field{"name", &SessionState::name}, Field{"activity", &SessionState::activity},
                      Field{"in_transaction", &SessionState::inTransaction}, Field{"victim", &SessionState::victim},
                      Field{"step", &SessionState::step}, Field{"sql", &SessionState::sql},
                      Field{"isolation", &SessionState::isolation}, Field{"account", &SessionState::account},
                      Field{"transaction_id", &SessionState::transactionId},
                      Field{"age_seconds", &SessionState::ageSeconds}, Field{"rows_locked", &SessionState::rowsLocked},
                      Field{"rows_changed", &SessionState::rowsChanged}, Field{"program", &SessionState::program},
                      Field{"wait_seconds", &SessionState::waitSeconds}, Field{"statements", &SessionState::statements},
                      Field{"statements_missed", &SessionState::statementsMissed},
                      Field{"statements_deduced", &SessionState::statementsDeduced},
                      Field{"settings", &SessionState::settings}, Field{"explanation", &SessionState::explanation});
}

constexpr auto layoutOf(const IndexRecord* /*tag*/)
{
    return std::tuple(Field{"key", &IndexRecord::key}, Field{"state", &IndexRecord::state},
                      Field{"adjacent", &IndexRecord::adjacent});
}

constexpr auto layoutOf(const IndexStrip* /*tag*/)
{
    return std::tuple(Field{"table", &IndexStrip::table}, Field{"partition", &IndexStrip::partition},
                      Field{"index", &IndexStrip::index}, Field{"records", &IndexStrip::records},
                      Field{"reaches_end", &IndexStrip::reachesEnd});
}

constexpr auto layoutOf(const ResultSet* /*tag*/)
{
    return std::tuple(Field{"columns", &ResultSet::columns}, Field{"rows", &ResultSet::rows});
}

constexpr auto layoutOf(const TableData* /*tag*/)
{
    return std::tuple(Field{"table", &TableData::table}, Field{"content", &TableData::content},
                      Field{"uncommitted", &TableData::uncommitted}, Field{"cut", &TableData::cut});
}

constexpr auto layoutOf(const Frame* /*tag*/)
{
    return std::tuple(Field{"waits", &Frame::waits}, Field{"sessions", &Frame::sessions},
                      Field{"unlisted", &Frame::unlisted}, Field{"notes", &Frame::notes});
}

constexpr auto layoutOf(const StoredFrame* /*tag*/)
{
    return std::tuple(Field{"rest", &StoredFrame::rest}, Field{"locks", &StoredFrame::locks},
                      Field{"strips", &StoredFrame::strips}, Field{"data", &StoredFrame::data});
}

constexpr auto layoutOf(const Logged* /*tag*/)
{
    return std::tuple(Field{"source", &Logged::source}, Field{"sent", &Logged::sent}, Field{"later", &Logged::later},
                      Field{"isolation", &Logged::isolation}, Field{"variables", &Logged::variables},
                      Field{"ranks", &Logged::ranks}, Field{"whole", &Logged::whole},
                      Field{"autocommit", &Logged::autocommit});
}

constexpr auto layoutOf(const Transaction* /*tag*/)
{
    return std::tuple(
        Field{"id", &Transaction::id}, Field{"session", &Transaction::session}, Field{"thread", &Transaction::thread},
        Field{"account", &Transaction::account}, Field{"sql", &Transaction::sql},
        Field{"sql_cut", &Transaction::sqlCut}, Field{"earlier_statements", &Transaction::earlierStatements},
        Field{"step", &Transaction::step}, Field{"holds", &Transaction::holds}, Field{"waits", &Transaction::waits},
        Field{"active_seconds", &Transaction::activeSeconds}, Field{"lock_structs", &Transaction::lockStructs},
        Field{"row_locks", &Transaction::rowLocks}, Field{"undo_entries", &Transaction::undoEntries},
        Field{"tables_in_use", &Transaction::tablesInUse}, Field{"locks_cut", &Transaction::locksCut},
        Field{"line", &Transaction::line}, Field{"earlier_deduced", &Transaction::earlierDeduced},
        Field{"logged", &Transaction::logged});
}

constexpr auto layoutOf(const Deadlock* /*tag*/)
{
    return std::tuple(Field{"kind", &Deadlock::kind}, Field{"dialect", &Deadlock::dialect},
                      Field{"time", &Deadlock::time}, Field{"pattern", &Deadlock::pattern},
                      Field{"victim", &Deadlock::victim}, Field{"transactions", &Deadlock::transactions},
                      Field{"bystanders", &Deadlock::bystanders}, Field{"caveats", &Deadlock::caveats},
                      Field{"raw", &Deadlock::raw}, Field{"first_line", &Deadlock::firstLine},
                      Field{"server", &Deadlock::server});
}

constexpr auto layoutOf(const StepRecord* /*tag*/)
{
    return std::tuple(Field{"number", &StepRecord::number}, Field{"session", &StepRecord::session},
                      Field{"sql", &StepRecord::sql}, Field{"condition", &StepRecord::condition},
                      Field{"pause", &StepRecord::pause}, Field{"note", &StepRecord::note},
                      Field{"status", &StepRecord::status}, Field{"blocked", &StepRecord::blocked},
                      Field{"error", &StepRecord::error}, Field{"error_message", &StepRecord::errorMessage},
                      Field{"affected", &StepRecord::affected}, Field{"result", &StepRecord::result},
                      Field{"plan", &StepRecord::plan}, Field{"sent_at", &StepRecord::sentAt},
                      Field{"settled_at", &StepRecord::settledAt}, Field{"ended_at", &StepRecord::endedAt});
}

constexpr auto layoutOf(const CheckResult* /*tag*/)
{
    return std::tuple(Field{"name", &CheckResult::name}, Field{"passed", &CheckResult::passed},
                      Field{"detail", &CheckResult::detail});
}

constexpr auto layoutOf(const Moment* /*tag*/)
{
    return std::tuple(Field{"kind", &Moment::kind}, Field{"step", &Moment::step}, Field{"deadlock", &Moment::deadlock},
                      Field{"headline", &Moment::headline}, Field{"held", &Moment::held}, Field{"time", &Moment::time},
                      Field{"waiters", &Moment::waiters}, Field{"longest_wait_seconds", &Moment::longestWaitSeconds});
}

constexpr auto layoutOf(const DeadlockGroup* /*tag*/)
{
    return std::tuple(Field{"pattern", &DeadlockGroup::pattern}, Field{"statements", &DeadlockGroup::statements},
                      Field{"tables", &DeadlockGroup::tables}, Field{"count", &DeadlockGroup::count},
                      Field{"first_seen", &DeadlockGroup::firstSeen}, Field{"last_seen", &DeadlockGroup::lastSeen},
                      Field{"by_time", &DeadlockGroup::byTime}, Field{"examples", &DeadlockGroup::examples});
}

constexpr auto layoutOf(const WaitCost* /*tag*/)
{
    return std::tuple(Field{"name", &WaitCost::name}, Field{"detail", &WaitCost::detail},
                      Field{"seconds", &WaitCost::seconds}, Field{"waits", &WaitCost::waits});
}

constexpr auto layoutOf(const Column* /*tag*/)
{
    return std::tuple(Field{"name", &Column::name}, Field{"type", &Column::type},
                      Field{"declaration", &Column::declaration}, Field{"is_unsigned", &Column::isUnsigned},
                      Field{"nullable", &Column::nullable}, Field{"has_default", &Column::hasDefault},
                      Field{"auto_increment", &Column::autoIncrement}, Field{"generated", &Column::generated},
                      Field{"is_virtual", &Column::isVirtual}, Field{"length", &Column::length},
                      Field{"scale", &Column::scale}, Field{"charset", &Column::charset},
                      Field{"collation", &Column::collation}, Field{"members", &Column::members});
}

constexpr auto layoutOf(const IndexPart* /*tag*/)
{
    return std::tuple(Field{"column", &IndexPart::column}, Field{"prefix", &IndexPart::prefix},
                      Field{"descending", &IndexPart::descending});
}

constexpr auto layoutOf(const Index* /*tag*/)
{
    return std::tuple(Field{"name", &Index::name}, Field{"unique", &Index::unique}, Field{"parts", &Index::parts},
                      Field{"hashed", &Index::hashed});
}

constexpr auto layoutOf(const ForeignKey* /*tag*/)
{
    return std::tuple(Field{"name", &ForeignKey::name}, Field{"columns", &ForeignKey::columns},
                      Field{"parent", &ForeignKey::parent}, Field{"parent_columns", &ForeignKey::parentColumns},
                      Field{"cascades", &ForeignKey::cascades});
}

constexpr auto layoutOf(const Table* /*tag*/)
{
    return std::tuple(Field{"schema", &Table::schema}, Field{"name", &Table::name},
                      Field{"definition", &Table::definition}, Field{"columns", &Table::columns},
                      Field{"indexes", &Table::indexes}, Field{"foreign_keys", &Table::foreignKeys},
                      Field{"partitions", &Table::partitions}, Field{"partition_columns", &Table::partitionColumns},
                      Field{"has_triggers", &Table::hasTriggers},
                      Field{"stored_order_unknown", &Table::storedOrderUnknown});
}

constexpr auto layoutOf(const StoredProgram* /*tag*/)
{
    return std::tuple(Field{"kind", &StoredProgram::kind}, Field{"name", &StoredProgram::name},
                      Field{"table", &StoredProgram::table}, Field{"event", &StoredProgram::event},
                      Field{"definition", &StoredProgram::definition});
}

constexpr auto layoutOf(const Catalog* /*tag*/)
{
    return std::tuple(Field{"tables", &Catalog::tables}, Field{"views", &Catalog::views},
                      Field{"routines", &Catalog::routines}, Field{"programs", &Catalog::programs},
                      Field{"collation", &Catalog::collation});
}

constexpr auto layoutOf(const Recording* /*tag*/)
{
    return std::tuple(Field{"source", &Recording::source}, Field{"title", &Recording::title},
                      Field{"server", &Recording::server}, Field{"scenario", &Recording::scenario},
                      Field{"raw", &Recording::raw}, Field{"sessions", &Recording::sessions},
                      Field{"groups", &Recording::groups}, Field{"checks", &Recording::checks},
                      Field{"warnings", &Recording::warnings}, Field{"finished", &Recording::finished},
                      Field{"settings", &Recording::settings}, Field{"costly_statements", &Recording::costlyStatements},
                      Field{"costly_ranges", &Recording::costlyRanges});
}

} // namespace lockscope::store
