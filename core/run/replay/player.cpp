#include "core/run/replay/player.h"

#include "core/sql/binding.h"
#include "core/sql/settings.h"

namespace lockscope {
namespace {

/// A minute or more on GET_LOCK is a way to say "as long as it takes", since MariaDB has no endless wait.
bool hasShortUserLockWait(const sql::Statement& statement)
{
    return std::ranges::any_of(sql::namedLockCalls(statement),
                               [](const sql::NamedLockCall& call) { return call.seconds.value_or(60) < 60; });
}

} // namespace

bool Player::willTimeOut() const
{
    if (!blocked())
        return false;
    if (awaited->kind == LockKind::User)
        return hasShortUserLockWait(statement);
    const bool metadata = awaited->kind == LockKind::Metadata;
    return (metadata ? ownMetadataTimeout : ownRowTimeout) || statement.limitsItsWait ||
           sql::changeMadeBy(step.sql).sets(metadata ? "lock_wait_timeout" : "innodb_lock_wait_timeout");
}

void Player::noteEnd(int error)
{
    // An error packet does not carry the server's transaction state.
    const bool opensOne = !connection->autocommits() && !statement.tables.empty() && statement.verb != sql::Verb::Ddl &&
                          !isMistake(error);
    const bool wasInTransaction =
        std::exchange(inTransaction,
                      error == 0 ? connection->inTransaction() : (inTransaction || opensOne) && error != deadlockError);
    if (!inTransaction && (wasInTransaction || !statement.tables.empty()))
        nextIsolation.clear();
    if (error != 0 || statement.verb != sql::Verb::Set)
        return;
    const auto change = sql::changeMadeBy(step.sql);
    ownRowTimeout |= change.sets("innodb_lock_wait_timeout");
    ownMetadataTimeout |= change.sets("lock_wait_timeout");
    isolation = change.isolation.value_or(isolation);
    nextIsolation = change.nextIsolation.value_or(nextIsolation);
}

SessionState Player::state() const
{
    const auto activity = !connected() ? Activity::Ended
                          : paused()   ? Activity::Paused
                          : blocked()  ? Activity::Waiting
                          : busy()     ? Activity::Running
                                       : Activity::Idle;
    return {name, activity, inTransaction, false, number, step.sql, nextIsolation.empty() ? isolation : nextIsolation};
}

} // namespace lockscope
