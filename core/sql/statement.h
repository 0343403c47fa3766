#pragma once

#include "core/sql/quoting.h"
#include "core/sql/tree.h"

#include <memory>

namespace lockscope::sql {

enum class Verb {
    Other,
    Select,
    Insert,
    Replace,
    Update,
    Delete,
    Begin,
    Commit,
    Rollback,
    Savepoint,
    Set,
    Do,
    Ddl,
    LockTables,
    UnlockTables,
    Call
};
enum class ReadLock { None, Shared, Exclusive };

enum class StatementClass {
    Unknown,     ///< It may touch anything.
    Data,        ///< A query, a write, SET, DO or CALL.
    Transaction, ///< Starts or ends one, or handles a savepoint.
    Inspection,  ///< SHOW, EXPLAIN, USE, and a read of information_schema.
    Global       ///< Changes definitions, or locks whole tables or the server.
};

/// A term of the WHERE clause that all rows must meet. `column` is empty unless it has the form `column OP value`.
struct Condition {
    std::string column;
    std::string op; ///< In capitals.
    std::string value;
    std::string text;
    std::string qualifier; ///< The table or alias in front of the column, if any.
};

struct Assignment {
    std::string column;
    std::string value;
};

const std::shared_ptr<const Tree>& emptyTree();

/// A statement's tree, and the clauses of its outermost query, for explaining and rewriting it.
struct Statement {
    std::string text;
    std::shared_ptr<const Tree> tree = emptyTree();
    StatementClass kind = StatementClass::Unknown;
    Verb verb = Verb::Other;
    std::vector<RowSource> tables; ///< Tables and views of every scope. The one that is written comes first.
    std::vector<Condition> conditions;
    std::vector<Assignment> assignments; ///< Of SET, or of ON DUPLICATE KEY UPDATE.
    /// What it acts on besides rows: the procedure of a CALL, a savepoint, the schema of a USE, the prepared statement
    /// of an EXECUTE, or what DDL creates, alters or drops.
    Strings objects;
    std::string objectKind; ///< Of DDL, in capitals, such as TABLE or INDEX.
    Strings selected;
    Strings into;
    Strings insertColumns;
    std::vector<Strings> insertRows;
    ReadLock readLock = ReadLock::None;
    bool opaque = false; ///< Its syntax is not understood, so the rest is a guess, and it is never rewritten.
    bool ignore = false;
    bool upsert = false;
    bool nested = false; ///< Has a subquery, a derived table or a UNION, or inserts from a SELECT.
    bool hinted = false;
    bool skipsLocks = false;      ///< SKIP LOCKED or NOWAIT.
    bool takesSnapshot = false;   ///< START TRANSACTION WITH CONSISTENT SNAPSHOT.
    bool chains = false;          ///< COMMIT or ROLLBACK AND CHAIN.
    bool locksForWriting = false; ///< LOCK TABLES, with WRITE for some table.
    bool limitsItsWait = false;   ///< MariaDB's `WAIT n`.
    Span verbSpan;
    Span ignoreSpan;
    Span rows;  ///< What follows VALUES: every row, with its brackets.
    Span where; ///< Without its keyword, like `orderBy` and `limit`.
    Span orderBy;
    Span limit;
    Span intoClause; ///< With its keyword, like `lockClause`.
    Span lockClause;

    std::string at(Span span) const { return text.substr(span.begin, span.end - span.begin); }
    std::string with(Span span, std::string_view replacement) const;
    std::string table() const { return tables.empty() ? "" : tables.front().name; }
    std::string object() const { return objects.empty() ? "" : objects.front(); }
    bool uses(std::string_view tableName) const;
    bool inserts() const { return verb == Verb::Insert || verb == Verb::Replace; }
    /// An INSERT that fails when it meets a duplicate key.
    bool plainInsert() const { return verb == Verb::Insert && !upsert && !ignore; }
    bool changes() const { return verb == Verb::Update || verb == Verb::Delete; }
    bool writes() const { return inserts() || changes(); }
    bool locksRows() const { return writes() || readLock != ReadLock::None; }
    bool endsTransaction() const { return verb == Verb::Commit || verb == Verb::Rollback; }
    bool simple() const { return tables.size() == 1 && !nested && !opaque; }
    /// Its verb in lower case. It tells more than `verb` does, such as `alter` or `release`.
    std::string keyword() const { return lower(at(verbSpan)); }
    /// To a savepoint, too.
    bool rollsBack() const { return keyword() == "rollback"; }
    /// Whether it has one of these functions or operators, given in capitals. An opaque one may, if it has the word.
    bool applies(std::initializer_list<std::string_view> names) const;
    /// The functions and procedures that it calls, built-in ones too, in capitals. Of an opaque one, all its names.
    Strings calls() const;
    /// The statement with the parts of its expressions replaced for which `replacement` gives something.
    std::string withParts(const std::function<std::optional<std::string>(const Expression&)>& replacement) const;
    /// The value that WHERE requires the column to equal.
    std::optional<std::string> equality(std::string_view column) const;
    const Assignment* assignment(std::string_view column) const;
};

Statement analyze(std::string_view text);

/// An expression on its own, as the one item of a SELECT.
Statement analyzeExpression(std::string_view expression);

/// The same as `withParts`, for an expression on its own. The spans are those in `query`.
std::string
withParts(std::string_view expression,
          const std::function<std::optional<std::string>(const Expression& part, const Statement& query)>& replacement);
/// Whether the expression, or list of them, has a column of this name outside any subquery.
bool readsColumn(std::string_view expression, std::string_view column);

/// Whether the expression is one number or string.
bool isConstant(std::string_view expression);
/// The expression, in brackets if an operator beside it could bind a part of it.
std::string asOperand(std::string_view expression);
/// A constant's value without quotes; anything else as written.
std::string constantValue(std::string_view expression);
/// Splits at the commas outside brackets.
Strings splitList(std::string_view text);
/// The items of `(a, b)`; an expression without brackets is one item.
Strings bracketedList(std::string_view text);
/// The user variables that the code names, in lower case, with their `@`.
Strings variablesIn(std::string_view text);

} // namespace lockscope::sql
