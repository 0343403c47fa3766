#pragma once

#include "core/sql/statement.h"

namespace lockscope::scan {

/// What a statement does with a value.
enum class Use {
    Lookup,   ///< `column = value`, or in an IN list.
    Compared, ///< In a range, a CASE or a negation.
    Inserted,
    Assigned,
    LockName, ///< Of GET_LOCK or RELEASE_LOCK.
    Argument, ///< Of a CALL.
    Other
};

struct Literal {
    sql::Span span;       ///< The number or string, with its sign.
    sql::Span expression; ///< With what is wrapped round it, such as `UUID_TO_BIN(...)`.
    Use use = Use::Other;
    std::string qualifier;
    std::string column; ///< Empty when unknown, or when an INSERT names no columns.
    int position = -1;  ///< Among the values of an inserted row.
    int row = 0;        ///< Of an INSERT, or of a list of tuples.
};

/// Every literal, in order, with the column that the text next to it ties it to. This only guides the choice of
/// values: what they lock is left to the server.
std::vector<Literal> findLiterals(const sql::Tokens& tokens);

/// A literal without its quotes, so that `'5'` and `5` are one value.
std::string valueOf(std::string_view literal);
/// Numbers by size, and text by its letters.
bool sortsBefore(const std::string& a, const std::string& b);

} // namespace lockscope::scan
