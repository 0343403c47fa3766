#include "core/run/replay/pause.h"

#include "core/base/model/recording.h"
#include "core/input/report/field_decoder.h"
#include "core/run/replay/counters.h"
#include "core/sql/literal.h"

namespace lockscope {
namespace {

/// A shared lock disturbs least, but stops only a statement that wants an exclusive one.
bool wantsExclusive(const sql::Statement& statement, const Table& table, const std::string& index,
                    const Catalog& catalog)
{
    const auto tables = sql::reachOf(statement.text, catalog).tables;
    const auto use = tables.find(table.name);
    const bool changed = use != tables.end() && (use->second.updates || use->second.deletes);
    // An exclusive lock on a secondary record would take its row too.
    if (changed && !table.isClustered(index))
        return true;
    if (statement.readLock != sql::ReadLock::None)
        return statement.readLock == sql::ReadLock::Exclusive && statement.uses(table.name);
    if (statement.verb == sql::Verb::Call || statement.verb == sql::Verb::Other)
        return changed || use == tables.end();
    return sameName(statement.table(), table.name) &&
           (statement.changes() || statement.upsert || statement.verb == sql::Verb::Replace);
}

std::optional<std::string> problemWith(const PausePoint& point, const Table* table, const sql::Statement& statement)
{
    if (!table)
        return say("there is no table {}", point.table);
    const auto fields = table->recordFields(point.index);
    if (fields.empty())
        return say("{} has no index {}", table->name, point.index);
    if (statement.skipsLocks)
        return say("it would change the result of SKIP LOCKED or NOWAIT");
    if (std::ranges::any_of(fields, [](const RecordField& field) { return !field.column || field.prefix > 0; }))
        return say("a statement cannot be paused in an index with a prefix, an expression or a hidden row id");
    if (fields.size() != point.key.size())
        return say("its key has to be ({})", join(mapped(fields, &RecordField::name), ", "));
    return std::nullopt;
}

Pause holdCounterLock(Workbench& bench, const PausePoint& point, const std::string& connectionId)
{
    Pause pause{point, bench.connect()};
    pause.lock = {.session = std::to_string(pause.connection->id()),
                  .table = counterLockName(connectionId, point),
                  .mode = "X",
                  .kind = LockKind::User};
    pause.connection->query(fmt::format("DO GET_LOCK('{}', 60)", pause.lock.table));
    return pause;
}

/// DDL needs its table to itself at some point, and an open read keeps it from that.
std::variant<Pause, std::string> holdTableOpen(Workbench& bench, const PausePoint& point)
{
    Pause pause{point, bench.connect()};
    pause.lock = {.session = std::to_string(pause.connection->id()),
                  .table = point.table,
                  .mode = "SHARED_READ",
                  .kind = LockKind::Metadata};
    pause.connection->query("SET autocommit = 0, lock_wait_timeout = 1");
    if (const auto result =
            pause.connection->attempt(fmt::format("SELECT 1 FROM {} LIMIT 1", sql::quoteName(point.table)));
        result.error != 0)
        return result.message;
    return pause;
}

} // namespace

bool Pause::stops(const Lock& request) const
{
    if (lock.kind == LockKind::Metadata)
        return !request.granted && request.kind == LockKind::Metadata && sameName(request.table, lock.table);
    if (lock.kind == LockKind::User)
        return !request.granted && request.kind == LockKind::User && request.table == lock.table;
    return !request.granted && request.coversRecord() && request.table == lock.table && request.index == lock.index &&
           couldBe(request.key, lock.key);
}

std::variant<Pause, std::string> placePause(Workbench& bench, const Catalog& catalog, const PausePoint& point,
                                            const sql::Statement& statement, const std::string& connectionId)
{
    if (point.count > 0)
        return holdCounterLock(bench, point, connectionId);
    if (point.index.empty())
        return holdTableOpen(bench, point);
    const auto* table = catalog.table(point.table);
    if (auto problem = problemWith(point, table, statement))
        return std::move(*problem);
    const auto fields = table->recordFields(point.index);
    Strings names;
    Strings terms;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        names.push_back(sql::quoteName(fields[i].name));
        terms.push_back(
            fmt::format("{} {} {}", names.back(), sameName(point.key[i], "NULL") ? "IS" : "=", point.key[i]));
    }
    bool shared = wantsExclusive(statement, *table, point.index, catalog);
    const auto& version = bench.capabilities().version;

    Pause pause{point, bench.connect()};
    auto& connection = *pause.connection;
    connection.query("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
    connection.query(
        fmt::format("SET autocommit = 0, time_zone = '+00:00', innodb_lock_wait_timeout = {0}, lock_wait_timeout = {0}",
                    version.mariaDb ? 0 : 1));
    const auto& index = table->index(point.index)->name;
    const auto lockRecord = [&] {
        const std::string_view clause = version.hasDataLocks() ? (shared ? "FOR SHARE NOWAIT" : "FOR UPDATE NOWAIT")
                                        : shared               ? "LOCK IN SHARE MODE"
                                                               : "FOR UPDATE";
        return connection.attempt(fmt::format("SELECT {} FROM {} FORCE INDEX ({}) WHERE {} {}", join(names, ", "),
                                              sql::quoteName(table->name), sql::quoteName(index), join(terms, " AND "),
                                              clause));
    };
    const auto isTaken = [](const QueryResult& tried) { return isTimeoutError(tried.error); };
    auto result = lockRecord();
    // Somebody shares the record. The statement may still want it for itself, as through a trigger.
    if (isTaken(result) && !shared && statement.readLock != sql::ReadLock::Shared) {
        shared = true;
        result = lockRecord();
    }
    if (isTaken(result))
        return recordIsTaken();
    if (result.error != 0)
        return result.message;
    if (result.affected != 1)
        return statement.inserts() ? say("that record does not exist yet; `pause before row N` stops an insert")
                                   : say("there is no such record");

    pause.lock = {.session = std::to_string(connection.id()),
                  .schema = bench.schema(),
                  .table = table->name,
                  .index = index,
                  .mode = shared ? "S" : "X",
                  .key = {result.set->rows.front()}};
    for (std::size_t i = 0; i < fields.size(); ++i)
        if (auto& value = pause.lock.key.fields[i])
            value = fromSelected(*value, *fields[i].column);
    return pause;
}

std::string recordIsTaken()
{
    return say("an open transaction has inserted or locked that record");
}

std::optional<PausePoint> pausePointOf(const Lock& lock, const Catalog& catalog)
{
    if (!lock.coversRecord() || lock.key.fields.empty() || lock.key.cut || lock.key.guessed)
        return std::nullopt;
    return PausePoint{lock.table, lock.index, sql::writeKey(lock.key, fieldsOf(lock, catalog))};
}

} // namespace lockscope
