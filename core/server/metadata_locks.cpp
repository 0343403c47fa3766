#include "core/server/metadata_locks.h"

#include "core/sql/statement.h"

#include <set>

namespace lockscope {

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
    return kept;
}

Lock lockNeededBy(const std::string& session, std::string_view statement)
{
    Lock lock{.session = session, .kind = LockKind::Metadata, .granted = false, .inferred = true};
    const auto tokens = sql::tokenize(statement);
    if (const auto call = std::ranges::find_if(tokens, [](const sql::Token& token) { return token.is("GET_LOCK"); });
        tokens.end() - call > 2) {
        lock.kind = LockKind::User;
        lock.mode = "X";
        lock.table = call[2].kind == sql::TokenKind::String ? call[2].value() : "?";
        return lock;
    }
    const auto parsed = sql::analyze(statement);
    lock.table = parsed.table();
    lock.mode = parsed.verb == sql::Verb::Ddl ? "EXCLUSIVE"
                : parsed.verb == sql::Verb::LockTables
                    ? (sql::mentions(statement, {"WRITE"}) ? "SHARED_NO_READ_WRITE" : "SHARED_READ_ONLY")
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
