#include "core/server/metadata_locks.h"

#include "core/base/model/conflict.h"
#include "core/sql/binding.h"
#include "core/sql/statement.h"

#include <set>

namespace lockscope {
namespace {

/// The modes that a lock may have reached since it was listed, the weakest first.
Strings upgradesOf(const std::string& mode)
{
    if (mode == "SHARED_UPGRADABLE")
        return {"SHARED_NO_WRITE", "EXCLUSIVE"};
    if (mode == "SHARED_NO_WRITE" || mode == "SHARED_NO_READ_WRITE")
        return {"EXCLUSIVE"};
    if (mode == "BACKUP_FTWRL1")
        return {"BACKUP_FTWRL2"};
    if (mode == "BACKUP_START" || mode == "BACKUP_BLOCK_DDL")
        return {"BACKUP_FLUSH", "BACKUP_WAIT_DDL", "BACKUP_WAIT_COMMIT"};
    return {};
}

/// MariaDB lists LOCK TABLES ... READ like any reader's lock. But only that keeps the table open between statements.
Strings readLockersOf(const Lock& request, Connection& connection)
{
    const auto result = connection.attempt(fmt::format(
        "SELECT PROCESSLIST_ID, PROCESSLIST_INFO FROM performance_schema.table_handles JOIN performance_schema.threads "
        "ON THREAD_ID = OWNER_THREAD_ID WHERE OBJECT_SCHEMA = {} AND OBJECT_NAME = {} AND EXTERNAL_LOCK = 'READ "
        "EXTERNAL'",
        sql::quoteString(request.schema), sql::quoteString(request.table)));
    auto rows = result.set ? result.set->rows : std::vector<Row>();
    // Of several, one that is reading the table just now may be doing only that.
    if (rows.size() > 1)
        std::erase_if(rows, [&](const Row& row) { return sql::analyze(textAt(row, 1)).uses(request.table); });
    return mapped(rows, [](const Row& row) { return textAt(row, 0); });
}

/// The server goes on listing a lock in the mode in which it was first taken. A wait that nothing explains shows that
/// one has been upgraded.
void inferUpgrades(Locks& locks, Connection& connection)
{
    std::map<std::string, std::vector<Lock*>> queues;
    for (auto& lock : locks)
        if (lock.kind == LockKind::Metadata)
            queues[lock.resource()].push_back(&lock);
    for (const auto& entry : queues) {
        const auto& queue = entry.second;
        std::set<std::string> examined;
        for (const auto* request : queue) {
            if (request->granted || !examined.insert(request->mode).second ||
                findIf(queue, [&](const Lock* other) { return mustWait(*request, *other); }))
                continue;
            const bool hasReaders = findIf(queue, [](const Lock* each) { return each->mode == "SHARED_READ"; });
            const auto lockers = hasReaders ? readLockersOf(*request, connection) : Strings();
            const bool altered = findIf(queue, [&](const Lock* each) {
                return each->granted && each->session != request->session && !upgradesOf(each->mode).empty();
            });
            for (auto* held : queue) {
                const bool locksTable = !altered && held->mode == "SHARED_READ" && has(lockers, held->session);
                for (const auto& mode : locksTable ? Strings{"SHARED_READ_ONLY"} : upgradesOf(held->mode)) {
                    auto upgraded = *held;
                    std::tie(upgraded.mode, upgraded.inferred) = std::pair(mode, true);
                    if (held->granted && !mustWait(*request, *held) && mustWait(*request, upgraded))
                        *held = upgraded;
                }
            }
        }
    }
}

} // namespace

Locks readMetadataLocks(Connection& connection, ThreadDirectory& threads,
                        const std::function<bool(const Lock&)>& wanted)
{
    Locks locks;
    std::vector<bool> ordinary;
    for (const auto& row : connection.query("SELECT OWNER_THREAD_ID, OBJECT_TYPE, OBJECT_SCHEMA, OBJECT_NAME, "
                                            "LOCK_TYPE, LOCK_STATUS FROM performance_schema.metadata_locks")) {
        const auto& type = textAt(row, 1);
        const auto& status = textAt(row, 5);
        if ((status != "GRANTED" && status != "PENDING") || textAt(row, 2) == "performance_schema")
            continue;
        Lock lock{.session = threads.connectionOf(textAt(row, 0)),
                  .schema = textAt(row, 2),
                  .table = textAt(row, 3),
                  .mode = textAt(row, 4),
                  .kind = LockKind::Metadata,
                  .granted = status == "GRANTED"};
        if (type == "USER LEVEL LOCK") {
            // MariaDB has the name where MySQL has the schema.
            lock.table = std::exchange(lock.schema, {}) + lock.table;
            lock.kind = LockKind::User;
            lock.mode = "X";
        } else if (type != "TABLE") {
            lock.table = trim(fmt::format("({}) {}", lower(type), lock.table));
        }
        // ALTER TABLE also locks the hidden table that it works in, which nobody else can ask for.
        ordinary.push_back((type == "TABLE" && !lock.table.starts_with("#sql")) || lock.kind == LockKind::User);
        locks.push_back(std::move(lock));
    }
    std::set<std::string> contested;
    for (const auto& lock : locks)
        if (!lock.granted && wanted(lock))
            contested.insert(lock.resource());
    Locks kept;
    std::set<std::string> seen;
    for (std::size_t i = 0; i < locks.size(); ++i)
        if (((ordinary[i] && wanted(locks[i])) || contested.contains(locks[i].resource())) &&
            seen.insert(locks[i].identity() + (locks[i].granted ? "" : "?")).second)
            kept.push_back(std::move(locks[i]));
    inferUpgrades(kept, connection);
    return kept;
}

Lock lockNeededBy(const std::string& session, std::string_view statement)
{
    Lock lock{.session = session, .kind = LockKind::Metadata, .granted = false, .inferred = true};
    const auto parsed = sql::analyze(statement);
    if (const auto calls = sql::namedLockCalls(parsed); !calls.empty() && calls.front().takes) {
        lock.kind = LockKind::User;
        lock.mode = "X";
        lock.table = calls.front().name.value_or("?");
        return lock;
    }
    lock.table = parsed.table();
    lock.mode = parsed.verb == sql::Verb::Ddl ? "EXCLUSIVE"
                : parsed.verb == sql::Verb::LockTables
                    ? (parsed.locksForWriting ? "SHARED_NO_READ_WRITE" : "SHARED_READ_ONLY")
                : parsed.writes() || parsed.readLock == sql::ReadLock::Exclusive ? "SHARED_WRITE"
                                                                                 : "SHARED_READ";
    return lock;
}

std::optional<Lock> lockFromState(const std::string& session, std::string_view state, std::string_view statement)
{
    const bool waiting = state == "User lock" || state == "Waiting for table flush" ||
                         (state.starts_with("Waiting for ") && state.ends_with(" lock"));
    return waiting ? std::optional(lockNeededBy(session, statement)) : std::nullopt;
}

} // namespace lockscope
