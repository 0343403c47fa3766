#include "core/live/capture/kill.h"

#include "core/sql/names.h"

#include <thread>

namespace lockscope {
namespace {

using namespace std::chrono_literals;

SessionList readFreshSessions(Connection& connection, const Capabilities& capabilities)
{
    constexpr int mostTries = 30;
    for (int i = 0; i < mostTries; ++i) {
        if (auto list = readSessions(connection, capabilities); list.fresh)
            return list;
        // A different pause each time, so as not to stay in step with whoever else is reading.
        std::this_thread::sleep_for(105ms + 7ms * i);
    }
    throw Error(say("Nothing was killed. Another client reads the list of transactions so often that the server never "
                    "refreshes it, so the session could not be checked."));
}

/// Empty when it is unchanged.
std::string changeSince(const LiveSession& seen, const LiveSession* now, KillScope scope)
{
    if (!now || now->account() != seen.account())
        return say("has ended");
    if (seen.transaction.has_value() != now->transaction.has_value() ||
        (seen.transaction &&
         (now->transaction->id != seen.transaction->id || now->transaction->started != seen.transaction->started)))
        return say("is no longer in the same transaction");
    // Without an id of its own, a transaction is known to be the same only if the session has done nothing since.
    const bool identified = seen.transaction && seen.transaction->hasOwnId();
    if ((scope == KillScope::Query || !identified) &&
        (now->running != seen.running || now->sql != seen.sql || now->seconds < seen.seconds))
        return say("has moved on to another statement");
    if (seen.transaction && !seen.running && now->transaction->rowsChanged != seen.transaction->rowsChanged)
        return say("has changed more rows");
    return "";
}

std::string cureForRefusal(Connection& connection, const Capabilities& capabilities, const LiveSession& session,
                           KillScope scope)
{
    const auto* procedure = scope == KillScope::Query ? "rds_kill_query" : "rds_kill";
    if (capabilities.variable("datadir").starts_with("/rdsdbdata/") ||
        !connection
             .query(fmt::format("SELECT 1 FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA = 'mysql' AND "
                                "ROUTINE_NAME = '{}'",
                                procedure))
             .empty())
        return say("On Amazon RDS and Aurora, run this instead: CALL mysql.{}({});", procedure, session.id);
    const auto grants =
        join(mapped(connection.query("SHOW GRANTS"), [](const Row& row) { return textAt(row, 0); }), " ");
    if (capabilities.version.hasDataLocks() && sql::namesAnyOf(grants, {"CONNECTION_ADMIN", "SUPER"}))
        return say("The session is a system account's. To allow it: GRANT SYSTEM_USER ON *.* TO {};",
                   capabilities.account);
    return say("To allow it: {}", grantToKill(capabilities));
}

} // namespace

std::string grantToKill(const Capabilities& capabilities)
{
    return fmt::format("GRANT {} ON *.* TO {};",
                       capabilities.version.mariaDb          ? "CONNECTION ADMIN"
                       : capabilities.version.hasDataLocks() ? "CONNECTION_ADMIN"
                                                             : "SUPER",
                       capabilities.account);
}

Strings killConsequences(const LiveSession& session, KillScope scope)
{
    if (scope == KillScope::Query)
        return {say("The statement of {} ({}) will fail, and its own changes will be undone:", session.name(),
                    session.account()),
                session.sql, say("A transaction around it stays open, and keeps its locks.")};
    Strings lines{say("The connection of {} ({}) will be closed, which frees its table locks and named locks.",
                      session.name(), session.account())};
    if (const auto& transaction = session.transaction)
        lines.push_back(
            say("Its transaction, {} s old, will be rolled back: {} undone, and about {} freed. The locks stay "
                "until the rollback ends.",
                transaction->ageSeconds, counted(transaction->rowsChanged, "row change", "row changes"),
                counted(transaction->rowsLocked, "row lock", "row locks")));
    else
        lines.push_back(say("It has no open InnoDB transaction."));
    return lines;
}

void killSession(const Endpoint& endpoint, const LiveSession& seen, KillScope scope, const std::stop_token& stop)
{
    if (!seen.explanation.empty())
        throw Error(say("Nothing was killed: {} is no client. {}", seen.name(), seen.explanation));
    if (scope == KillScope::Query && !seen.running)
        throw Error(say("Nothing was killed: {} is not running a statement.", seen.name()));
    Connection connection(endpoint, stop);
    connection.setPatience(15s);
    const auto capabilities = readCapabilities(connection);
    prepareObserver(connection, capabilities);
    const auto list = readFreshSessions(connection, capabilities);
    if (const auto change = changeSince(seen, list.find(seen.id), scope); !change.empty())
        throw Error(say("Nothing was killed: {} {}.", seen.name(), change));
    const auto result =
        connection.attempt(fmt::format("KILL {} {}", scope == KillScope::Query ? "QUERY" : "CONNECTION", seen.id));
    constexpr int killDeniedError = 1095;
    constexpr int privilegeMissingError = 1227;
    if (result.error == killDeniedError || result.error == privilegeMissingError)
        throw Error(
            say("Nothing was killed: this account may not. {}", cureForRefusal(connection, capabilities, seen, scope)));
    if (result.error != 0)
        throw Error(say("Nothing was killed: {}", result.message));
}

} // namespace lockscope
