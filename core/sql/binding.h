#pragma once

#include "core/base/model/table.h"
#include "core/sql/statement.h"

namespace lockscope::sql {

/// Which value goes with which column.

/// The columns that an INSERT's values go to: those that it lists, or else all of the table's.
Strings columnsFilledBy(const Statement& insert, const Table& table);
/// The value that a row of an INSERT gives the column, as written.
std::optional<std::string> insertedValue(const Statement& insert, const Table& table, std::string_view column,
                                         std::size_t row = 0);

/// Those of all its rows.
Strings insertedValues(const Statement& insert, const Table& table, std::string_view column);

/// What a statement does with a value.
enum class ValueUse {
    Lookup,   ///< `column = value`, or in an IN list.
    Compared, ///< In a range, a CASE or a negation.
    Inserted,
    Assigned,
    LockName, ///< Of GET_LOCK or RELEASE_LOCK.
    Argument, ///< Of a CALL.
    Other
};

struct Literal {
    Span span;       ///< The number or string, with its sign.
    Span expression; ///< With what is wrapped round it, such as `UUID_TO_BIN(...)`.
    ValueUse use = ValueUse::Other;
    std::string qualifier;
    std::string column; ///< Empty when it goes with none, or when an INSERT names no columns.
    int position = -1;  ///< Among the values of an inserted row.
    int row = 0;        ///< Of an INSERT, or of a list of tuples.
    std::size_t scope = 0;
};

/// Every literal, in the order of the text.
std::vector<Literal> literalsOf(const Statement& statement);

/// The same for every `?`. One inside a larger value, as in `n = n + ?`, goes with the column of that.
std::vector<Literal> placeholdersOf(const Statement& statement);

struct BoundColumn {
    const Table* table = nullptr;
    const Column* column = nullptr;
};

/// The column of the nearest scope that has one of the literal's name. None if that may be a view's or a derived
/// table's.
BoundColumn columnOf(const Literal& literal, const Statement& statement, const Catalog& catalog);

/// A call of GET_LOCK, RELEASE_LOCK or RELEASE_ALL_LOCKS.
struct NamedLockCall {
    bool takes = false;
    std::string argument;            ///< As written. Empty for all locks.
    std::optional<std::string> name; ///< If the argument is a string.
    std::optional<double> seconds;   ///< How long it waits, if that is a number.
};

std::vector<NamedLockCall> namedLockCalls(const Statement& statement);
/// Whether the statement's WHERE names a column of this name.
bool conditionReads(const Statement& statement, std::string_view column);

} // namespace lockscope::sql
