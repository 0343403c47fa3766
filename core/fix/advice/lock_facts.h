#pragma once

#include "core/fix/advice/diagnosis.h"
#include "core/sql/binding.h"
#include "core/sql/lock_origin.h"

/// What the patterns are recognised from.
namespace lockscope::advice {

/// A statement, with its plan where a replay recorded one. Its text is empty when it is unknown.
struct Known : sql::Statement {
    const ResultSet* plan = nullptr;
    bool deduced = false; ///< It is only the likeliest statement to have taken the lock.
    bool guessed = false; ///< Nobody has seen it: the scenario made it up.

    /// A column of the plan's first row, such as `type` or `key`.
    std::string planned(std::string_view column) const;
};

/// One session waiting for another.
struct Edge {
    std::string waiter;
    std::string blocker;
    Lock request;
    std::optional<Lock> obstacle;
    Known asking;  ///< The statement that waits.
    Known holding; ///< The one that took the obstacle.
};

struct LockFacts {
    const Catalog& catalog;
    const Frame& frame;
    std::vector<Edge> edges;
    const Deadlock* deadlock = nullptr;
    const Recording* replay = nullptr;

    template <typename Test>
    const Edge* edge(Test test) const
    {
        return findIf(edges, test);
    }
    const Table* tableOf(const Lock& lock) const { return catalog.table(lock.table, lock.schema); }
    std::string name(const Lock& lock) const;
    /// The statement that the session is in, as far as the edges show it.
    const Known* statementOf(const std::string& session) const;
};

LockFacts gatherEvidence(const Frame& frame, const Catalog& catalog, const Deadlock* deadlock, const Recording* replay);

/// The statement in quotes, shortened for a sentence.
std::string quoted(const sql::Statement& statement);
std::string quoted(const Known& statement);

/// The terms of WHERE that are about this table, and not about another of a join.
std::vector<sql::Condition> conditionsOn(const sql::Statement& statement, const Table& table);
/// Whether WHERE gives a whole unique key, so that one row at most can match.
bool namesOneRow(const sql::Statement& statement, const Table& table);
/// Whether `later` takes the rows that `search` found out of its condition, as a worker claims a job.
bool claims(const sql::Statement& later, const sql::Statement& search);
/// Whether WHERE tests a column that the statement assigns, as `stock >= 1` does. The application then acts on its
/// outcome, so it cannot run after the commit.
bool guardsItsChange(const sql::Statement& statement);
/// The values that WHERE gives the whole clustered key; empty unless it gives them all.
Strings primaryKeyValues(const sql::Statement& statement, const Table& table);
/// The columns that WHERE compares with `=`.
Strings equalityColumns(const sql::Statement& statement, const Table& table);
/// The condition that compares a text column with a number, which no index on that column can serve.
const sql::Condition* mismatchedCondition(const sql::Statement& statement, const Table& table);
/// The column that a SELECT ... INTO read into the variable, alone or as its MIN or MAX.
const Column* columnBehind(const sql::Statement& read, const std::string& variable, const Table& table);

} // namespace lockscope::advice
