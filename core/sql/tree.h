#pragma once

#include "core/base/model/text.h"

namespace lockscope::sql {

/// A statement's queries and expressions. The tree says what stands where; whether that is valid is for the server to
/// say.

/// Brackets and queries that nest deeper than this make a statement opaque.
inline constexpr int deepestNesting = 200;

/// A stretch of a statement's text. For a clause that is absent it is empty, and stands where the clause would go.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool empty() const { return begin == end; }
};

struct Expression {
    enum class Kind {
        Other, ///< Such as NULL, or several parts with keywords between them. Its name is its alias, if it has one.
        Placeholder,
        Literal,
        Column,
        Variable,
        Call,
        Operator, ///< AND, OR and arithmetic have all the operands of a chain. A CASE has a WHEN for each test.
        List,     ///< Whatever stands in brackets, be it one item.
        Query     ///< Its content is a scope of its own.
    };

    Kind kind = Kind::Other;
    Span span;
    std::string name;      ///< Of a column as written; of a function or an operator in capitals.
    std::string qualifier; ///< The table or alias in front of a column, or the schema in front of a function.
    std::vector<Expression> operands;
    Span value; ///< Of a literal: its number with the sign, or its string without `_binary` or the like.

    bool isOperator(std::string_view wanted) const { return kind == Kind::Operator && name == wanted; }
    /// The literal that it is, bare or in a conversion such as `UUID_TO_BIN(...)`; else null.
    const Expression* convertedLiteral() const;
    /// What is inside any brackets that hold just one item.
    const Expression& bare() const
    {
        return kind == Kind::List && operands.size() == 1 ? operands.front().bare() : *this;
    }
};
using Expressions = std::vector<Expression>;

/// Something that a query takes rows from.
struct RowSource {
    std::string schema;
    std::string name; ///< Of a table or a view. Empty for a derived table or a common table expression.
    std::string alias;
    std::size_t end = 0; ///< Where an index hint would go.

    const std::string& label() const { return alias.empty() ? name : alias; }
};

/// One query, or the statement itself.
struct Scope {
    std::optional<std::size_t> parent;
    std::vector<RowSource> sources;
    Strings commonTables;
    Expressions selected;
    Expressions others; ///< Of WHERE, ON, ORDER BY and every other clause.
};

struct Tree {
    std::vector<Scope> scopes; ///< The statement's own comes first. An INSERT's target is its first source.
    Expressions assignments;   ///< Of UPDATE or ON DUPLICATE KEY UPDATE: each a `=` with a column and a value.
    Expressions rows;          ///< That an INSERT lists: each a List.
    std::optional<std::size_t> insertFrom; ///< The scope of the query that gives an INSERT its rows.
    Strings deletedFrom;                   ///< The labels that a DELETE names.
};

/// Calls `visit` for the expression and then for all inside it, but not for those of a query inside it.
template <typename Visit>
void forEachPart(const Expression& expression, const Visit& visit)
{
    visit(expression);
    for (const auto& operand : expression.operands)
        forEachPart(operand, visit);
}

/// The same for every expression of a statement.
template <typename Visit>
void forEachPart(const Tree& tree, const Visit& visit)
{
    const auto visitAll = [&](const Expressions& expressions) {
        for (const auto& expression : expressions)
            forEachPart(expression, visit);
    };
    visitAll(tree.rows);
    visitAll(tree.assignments);
    for (const auto& scope : tree.scopes) {
        visitAll(scope.selected);
        visitAll(scope.others);
    }
}

} // namespace lockscope::sql
