#include "core/replay/pause.h"

#include "core/model/recording.h"
#include "core/report/field_decoder.h"
#include "core/sql/literal.h"

namespace lockscope {
namespace {

/// A shared lock disturbs least, but stops only a statement that wants an exclusive one.
bool wantsExclusive(const sql::Statement& statement, const Table& table)
{
    if (statement.readLock != sql::ReadLock::None)
        return statement.readLock == sql::ReadLock::Exclusive && statement.uses(table.name);
    if (statement.verb == sql::Verb::Call || statement.verb == sql::Verb::Other)
        return true;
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
        return say("a record with a prefix, an expression or a hidden row id cannot be locked alone");
    if (fields.size() != point.key.size())
        return say("its key has to be ({})", join(mapped(fields, &RecordField::name), ", "));
    return std::nullopt;
}

} // namespace

bool Pause::stops(const Lock& request) const
{
    return !request.granted && request.coversRecord() && request.table == lock.table && request.index == lock.index &&
           couldBe(request.key, lock.key);
}

std::variant<Pause, std::string> placePause(Workbench& bench, const Catalog& catalog, const PausePoint& point,
                                            const sql::Statement& statement)
{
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
    const bool shared = wantsExclusive(statement, *table);
    const auto& version = bench.capabilities().version;
    const std::string_view clause = version.hasDataLocks() ? (shared ? "FOR SHARE NOWAIT" : "FOR UPDATE NOWAIT")
                                    : shared               ? "LOCK IN SHARE MODE"
                                                           : "FOR UPDATE";

    Pause pause{point, bench.connect()};
    auto& connection = *pause.connection;
    connection.query("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
    connection.query(
        fmt::format("SET autocommit = 0, time_zone = '+00:00', innodb_lock_wait_timeout = {0}, lock_wait_timeout = {0}",
                    version.mariaDb ? 0 : 1));
    const auto& index = table->index(point.index)->name;
    const auto result = connection.attempt(fmt::format("SELECT {} FROM {} FORCE INDEX ({}) WHERE {} {}",
                                                       join(names, ", "), sql::quoteName(table->name),
                                                       sql::quoteName(index), join(terms, " AND "), clause));
    constexpr int noWaitError = 3572;
    if (result.error == lockTimeoutError || result.error == noWaitError)
        return say("an open transaction has inserted or locked that record");
    if (result.error != 0)
        return result.message;
    if (result.affected != 1)
        return statement.inserts() ? say("that record does not exist yet, and an insert can be stopped only by a gap "
                                         "lock, which would stop other inserts too")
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

std::optional<PausePoint> pausePointOf(const Lock& lock, const Catalog& catalog)
{
    if (!lock.coversRecord() || lock.key.fields.empty() || lock.key.cut || lock.key.guessed)
        return std::nullopt;
    return PausePoint{lock.table, lock.index, sql::writeKey(lock.key, fieldsOf(lock, catalog))};
}

} // namespace lockscope
