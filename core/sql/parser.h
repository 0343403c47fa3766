#pragma once

#include "core/sql/lexer.h"
#include "core/sql/statement.h"

namespace lockscope::sql {

/// The parser behind `analyze`. What it does not expect makes the statement opaque, and it goes on from there, so that
/// a statement which a report has cut short is read as far as it goes.
class Parser {
public:
    explicit Parser(Statement& statement);

    void run();

private:
    struct TooDeep {};
    /// Counts one level of nesting for as long as it lives.
    class Level {
    public:
        explicit Level(int& depth) : m_depth(depth)
        {
            if (++m_depth > deepestNesting)
                throw TooDeep();
        }
        ~Level() { --m_depth; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

    private:
        int& m_depth;
    };
    using Words = std::initializer_list<std::string_view>;
    /// Says where a list of items ends, besides at a closing bracket.
    using Stop = bool (Parser::*)() const;

    const Token& peek(std::size_t ahead = 0) const { return m_tokens[std::min(m_at + ahead, m_tokens.size() - 1)]; }
    bool atEnd() const { return peek().kind == TokenKind::End; }
    const Token& take() { return atEnd() ? peek() : m_tokens[m_at++]; }
    /// Where the last token that was taken ends.
    std::size_t taken() const { return m_at == 0 ? 0 : m_tokens[m_at - 1].end(); }
    Span since(std::size_t begin) const { return {std::min(begin, taken()), taken()}; }
    bool accept(Words words) { return peek().isAny(words) && take().kind != TokenKind::End; }
    void skip(Words words);
    void require(bool holds) { m_statement.opaque |= !holds; }
    static bool canName(const Token& token);
    static bool opensQuery(const Token& token) { return token.isAny({"SELECT", "WITH", "TABLE"}); }
    Strings dottedName();

    // parse_expressions.cpp
    bool atOperand() const;
    Expression expression();
    Expression chain(std::string_view name, Words operators, Expression (Parser::*operand)());
    Expression conjunction();
    Expression comparison();
    bool acceptArithmetic();
    Expression arithmetic();
    Expression unary();
    Expression primary();
    Expression literal();
    Expression named();
    Expression caseExpression();
    Expression brackets();
    /// Up to the next comma, with any keywords in it passed over.
    Expression item(Stop stop);
    Expressions items(Stop stop);

    // parse_statements.cpp
    bool atClause() const;
    bool atJoin() const;
    bool atDerivedTable() const;
    void keep(Expressions expressions);
    std::size_t newScope();
    void dataStatement();
    void noteObjects();
    void skimOther();
    void commonTables();
    void subquery();
    void queryBody();
    void selectList();
    void laterClauses();
    void lockingClause();
    void where();
    void tableList();
    void tableFactor();
    RowSource namedTable();
    Expressions assignments();
    void insert();
    void erase();
    void placeAbsentClauses();

    Statement& m_statement;
    Tree m_tree;
    Tokens m_tokens; ///< The last is an End.
    std::size_t m_at = 0;
    std::size_t m_scope = 0;
    int m_depth = 0;
    int m_brackets = 0;
    /// For each clause after the outermost query's tables: its rank in the grammar, and the end of the text before it.
    std::vector<std::pair<int, std::size_t>> m_clauses;
    std::optional<Expression> m_where;
};

/// Fills in the statement's tables, conditions, assignments and rows. `where` is the outermost query's.
void summarize(Statement& statement, const Expression* where);

} // namespace lockscope::sql
