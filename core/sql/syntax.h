#pragma once

#include "core/sql/lexer.h"

/// A statement's queries as a tree of scopes. It says which names are tables and columns, and where they stand.
/// It does not judge expressions: whether a statement is valid is for the server to say.
namespace lockscope::sql {

/// Brackets and queries that nest deeper than this make a statement opaque.
inline constexpr int deepestNesting = 200;

enum class StatementClass {
    Opaque,      ///< Not understood, so it may touch anything.
    Data,        ///< A query, a write, SET, DO or CALL.
    Transaction, ///< Starts or ends one, or handles a savepoint.
    Inspection,  ///< SHOW, EXPLAIN and USE.
    Global       ///< Changes definitions, or locks whole tables or the server.
};

/// Something that a query takes rows from.
struct RowSource {
    std::string schema;
    std::string name; ///< Of a table or a view. Empty for a derived table or a common table expression.
    std::string alias;
    std::size_t end = 0; ///< Where an index hint would go.

    const std::string& label() const { return alias.empty() ? name : alias; }
};

struct ColumnName {
    std::string qualifier;
    std::string name;
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct Scope {
    std::optional<std::size_t> parent;
    std::vector<RowSource> sources;
    std::vector<ColumnName> columns; ///< Every name that may be one.
    Strings commonTables;
};

struct Syntax {
    StatementClass kind = StatementClass::Opaque;
    std::vector<Scope> scopes;        ///< The statement's own comes first. An INSERT's target is its first source.
    Strings calls;                    ///< Functions and procedures, built-in ones included.
    std::vector<ColumnName> assigned; ///< By UPDATE or ON DUPLICATE KEY UPDATE.
    Strings deletedFrom;              ///< The labels that a DELETE names.

    bool opaque() const { return kind == StatementClass::Opaque; }
};

Syntax parseSyntax(std::string_view text);

} // namespace lockscope::sql
