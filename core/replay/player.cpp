#include "core/replay/player.h"

namespace lockscope {
namespace {

std::string isolationIn(const std::string& statement)
{
    const auto text = replaceAll(upper(squeeze(statement)), "-", " ");
    for (const char* level : {"READ UNCOMMITTED", "READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"})
        if (contains(text, "ISOLATION") && contains(text, level))
            return level;
    return {};
}

/// A minute or more on GET_LOCK is a way to say "as long as it takes", since MariaDB has no endless wait.
bool hasShortUserLockWait(const std::string& statement)
{
    const auto tokens = sql::tokenize(statement);
    const auto call = std::ranges::find_if(tokens, [](const sql::Token& token) { return token.is("GET_LOCK"); });
    int depth = 0;
    for (auto token = call; token != tokens.end() && token + 1 != tokens.end(); ++token) {
        depth += token->is("(") ? 1 : token->is(")") ? -1 : 0;
        if (depth == 1 && token->is(","))
            return toNumber<double>(token[1].text).value_or(60) < 60;
    }
    return false;
}

/// Whether a SET gives the variable a value for its session, as opposed to only reading it.
bool assigns(const std::string& statement, std::string_view variable)
{
    const auto tokens = sql::tokenize(statement);
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        const auto name = lower(tokens[i].text);
        const bool named =
            name == variable || (name.starts_with("@@") && name.substr(name.find_last_of("@.") + 1) == variable);
        if (named && tokens[0].is("SET") && tokens[i + 1].isAny({"=", ":="}))
            return true;
    }
    return false;
}

/// MariaDB's `WAIT 5`, as opposed to a column of that name.
bool hasWaitClause(const std::string& statement)
{
    const auto tokens = sql::tokenize(statement);
    return std::ranges::adjacent_find(tokens, [](const sql::Token& word, const sql::Token& next) {
               return word.is("WAIT") && next.kind == sql::TokenKind::Number;
           }) != tokens.end();
}

} // namespace

bool Player::willTimeOut() const
{
    if (!blocked())
        return false;
    if (awaited->kind == LockKind::User)
        return hasShortUserLockWait(step.sql);
    const bool metadata = awaited->kind == LockKind::Metadata;
    return (metadata ? ownMetadataTimeout : ownRowTimeout) || hasWaitClause(step.sql) ||
           assigns(step.sql, metadata ? "lock_wait_timeout" : "innodb_lock_wait_timeout");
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
    if (error != 0 || statement.verb != sql::Verb::Set || sql::mentions(step.sql, {"STATEMENT"}))
        return;
    ownRowTimeout |= assigns(step.sql, "innodb_lock_wait_timeout");
    ownMetadataTimeout |= assigns(step.sql, "lock_wait_timeout");
    if (const auto level = isolationIn(step.sql); !level.empty())
        (sql::tokenize(step.sql).at(1).is("TRANSACTION") ? nextIsolation : isolation) = level;
}

SessionState Player::state() const
{
    const auto activity = !connection ? Activity::Ended
                          : paused()  ? Activity::Paused
                          : blocked() ? Activity::Waiting
                          : busy()    ? Activity::Running
                                      : Activity::Idle;
    return {name, activity, inTransaction, false, number, step.sql, nextIsolation.empty() ? isolation : nextIsolation};
}

} // namespace lockscope
