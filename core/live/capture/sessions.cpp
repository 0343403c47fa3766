#include "core/live/capture/sessions.h"

#include "core/base/platform/system.h"
#include "core/server/metadata_locks.h"

namespace lockscope {
namespace {

std::uint64_t numericId(std::string_view id)
{
    return toNumber<std::uint64_t>(id).value_or(0);
}

constexpr std::size_t longestListed = 16000;

std::vector<Row> readProcessList(Connection& connection, const Capabilities& capabilities)
{
    // Unlike the process list, this takes no mutex that new connections need. Older servers leave its state empty.
    if (capabilities.usesDataLocks())
        return connection.query(
            "SELECT PROCESSLIST_ID, PROCESSLIST_USER, PROCESSLIST_HOST, PROCESSLIST_DB, PROCESSLIST_COMMAND, "
            "PROCESSLIST_TIME, PROCESSLIST_STATE, PROCESSLIST_INFO, NAME LIKE '%/slave\\_%' OR NAME LIKE "
            "'%/replica\\_%' FROM performance_schema.threads WHERE PROCESSLIST_ID IS NOT NULL");
    return connection.query(
        fmt::format("SELECT ID, USER, HOST, DB, COMMAND, TIME, STATE, LEFT(INFO, {}), USER = 'system user' FROM "
                    "information_schema.PROCESSLIST",
                    longestListed));
}

std::string applierExplanation(const ServerVersion& version)
{
    return say("It is a replication applier, and repeats a transaction of the source. Its locks last until that is "
               "applied. It cannot be hurried, and killing it stops replication; see {}.",
               version.mariaDb || version.hasDataLocks() ? "SHOW REPLICA STATUS" : "SHOW SLAVE STATUS");
}

LiveSession withoutConnection(const Row& transaction)
{
    const bool rollsBack = textAt(transaction, 11) == "ROLLING BACK";
    return {.id = "trx" + textAt(transaction, 2),
            .user = rollsBack ? say("no connection") : say("prepared XA"),
            .seconds = numberAt<int>(transaction, 4),
            .explanation =
                rollsBack
                    ? say("It has no connection: the server is rolling it back, and frees its locks at the end.")
                    : say("It has no connection, so it is most likely a prepared XA transaction. Its locks outlast "
                          "even a restart. XA RECOVER lists those, and XA COMMIT or XA ROLLBACK ends one.")};
}

/// The order of a session list.
std::pair<std::uint64_t, std::string_view> rankOf(std::string_view id)
{
    return {numericId(id), id};
}

template <typename Sessions>
auto* sessionOfId(Sessions& sessions, std::string_view id)
{
    const auto at =
        std::ranges::lower_bound(sessions, rankOf(id), {}, [](const LiveSession& each) { return rankOf(each.id); });
    return at != sessions.end() && at->id == id ? &*at : nullptr;
}

} // namespace

bool LiveTransaction::hasOwnId() const
{
    // Until then MariaDB shows 0, and MySQL a number from 2^48 up that is used again.
    constexpr std::uint64_t firstProvisional = std::uint64_t{1} << 48U;
    return id != "0" && numericId(id) < firstProvisional;
}

bool LiveTransaction::continues(const LiveTransaction& earlier) const
{
    return started == earlier.started && (id == earlier.id || !earlier.hasOwnId());
}

std::string sessionName(std::string_view id)
{
    return id.empty() ? "" : fmt::format("#{}", id);
}

std::string markedIfCut(const std::string& statement, std::size_t limit)
{
    // The cut falls between two characters, of up to four bytes each.
    return statement.size() + 4 > limit && !statement.ends_with("...") ? statement + "..." : statement;
}

std::string LiveSession::name() const
{
    return sessionName(id);
}

bool LiveSession::waitsOutsideInnoDb() const
{
    return running && lockFromState(id, state, "").has_value();
}

const LiveSession* SessionList::find(std::string_view name) const
{
    return sessionOfId(sessions, name.substr(name.starts_with('#') ? 1 : 0));
}

void prepareObserver(Connection& connection, const Capabilities& capabilities)
{
    // InnoDB gives its times in the system's zone.
    connection.query(fmt::format("SET time_zone = 'SYSTEM', autocommit = 1, lock_wait_timeout = {}",
                                 capabilities.version.mariaDb ? 0 : 1));
    connection.query("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
}

SessionList readSessions(Connection& connection, const Capabilities& capabilities)
{
    // The list of transactions is fresh if it shows this very query.
    const auto mark = platform::randomHex(12);
    connection.query("START TRANSACTION WITH CONSISTENT SNAPSHOT");
    const auto transactions = connection.query(fmt::format(
        "SELECT trx_mysql_thread_id, trx_query LIKE '%{}%', trx_id, trx_started, TIMESTAMPDIFF(SECOND, trx_started, "
        "NOW()), trx_isolation_level, trx_rows_locked, trx_rows_modified, trx_lock_structs, trx_requested_lock_id, "
        "TIMESTAMPDIFF(SECOND, trx_wait_started, NOW()), trx_state FROM information_schema.innodb_trx",
        mark));
    connection.query("COMMIT");

    SessionList list{.fresh = false};
    const auto own = std::to_string(connection.id());
    for (const auto& row : readProcessList(connection, capabilities)) {
        if (textAt(row, 0) == own || textAt(row, 4) == "Daemon")
            continue;
        const auto text = capabilities.usesDataLocks()                      ? markedIfCut(textAt(row, 7))
                          : characterCount(textAt(row, 7)) == longestListed ? textAt(row, 7) + "..."
                                                                            : textAt(row, 7);
        list.sessions.push_back({.id = textAt(row, 0),
                                 .user = textAt(row, 1),
                                 .host = textAt(row, 2),
                                 .schema = textAt(row, 3),
                                 .running = textAt(row, 4) != "Sleep",
                                 .seconds = numberAt<int>(row, 5),
                                 .state = textAt(row, 6),
                                 .sql = textAt(row, 4) == "Sleep" ? "" : text,
                                 .explanation = textAt(row, 8) == "1" ? applierExplanation(capabilities.version) : ""});
    }
    for (const auto& row : transactions)
        if (textAt(row, 0) == "0" && numberAt(row, 8) > 0)
            list.sessions.push_back(withoutConnection(row));
    std::ranges::sort(list.sessions, {}, [](const LiveSession& each) { return rankOf(each.id); });
    for (const auto& row : transactions) {
        list.fresh |= textAt(row, 1) == "1";
        if (auto* session = sessionOfId(list.sessions, textAt(row, 0) == "0" ? "trx" + textAt(row, 2) : textAt(row, 0)))
            session->transaction = LiveTransaction{
                textAt(row, 2),        textAt(row, 3),   numberAt<int>(row, 4), textAt(row, 5),
                numberAt(row, 6),      numberAt(row, 7), numberAt(row, 8),      session->running ? textAt(row, 9) : "",
                numberAt<int>(row, 10)};
    }
    return list;
}

} // namespace lockscope
