#include "core/sql/syntax.h"

#include "core/sql/keywords.h"

namespace lockscope::sql {
namespace {

struct NotUnderstood {};

class SyntaxParser {
public:
    explicit SyntaxParser(std::string_view text) : m_tokens(tokenize(text))
    {
        while (!m_tokens.empty() && m_tokens.back().is(";"))
            m_tokens.pop_back();
    }

    Syntax run()
    {
        int depth = 0;
        for (const auto& token : m_tokens) {
            depth += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
            require(depth <= deepestNesting);
        }
        m_syntax.scopes.emplace_back();
        m_syntax.kind = classOfStatement();
        if (m_syntax.kind == StatementClass::Data) {
            dataStatement();
            require(peek().kind == TokenKind::End);
        }
        return std::move(m_syntax);
    }

private:
    /// Counts one level of nesting for as long as it lives.
    struct Level {
        explicit Level(int& counter) : depth(counter) { require(++depth <= deepestNesting); }
        ~Level() { --depth; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        int& depth;
    };

    static void require(bool holds)
    {
        if (!holds)
            throw NotUnderstood();
    }
    Token peek(std::size_t ahead = 0) const
    {
        return m_at + ahead < m_tokens.size() ? m_tokens[m_at + ahead] : Token{};
    }
    bool accept(std::initializer_list<std::string_view> words)
    {
        const bool found = peek().isAny(words);
        m_at += found ? 1 : 0;
        return found;
    }
    void skip(std::initializer_list<std::string_view> words)
    {
        while (accept(words)) {
        }
    }
    void expect(std::string_view word) { require(accept({word})); }
    /// Under ANSI_QUOTES a name is lexed as a string.
    static bool canName(const Token& token)
    {
        return token.kind == TokenKind::QuotedName || token.text.starts_with('"') ||
               (token.kind == TokenKind::Word && !isReserved(token.text));
    }
    static bool opensQuery(const Token& token) { return token.isAny({"SELECT", "WITH", "TABLE"}); }

    StatementClass classOfStatement() const
    {
        using enum StatementClass;
        const auto first = peek();
        if (std::ranges::any_of(m_tokens, &Token::unclosed))
            return Opaque;
        if (first.isAny({"CREATE", "ALTER", "DROP", "TRUNCATE", "RENAME", "OPTIMIZE", "ANALYZE", "CHECK", "REPAIR",
                         "LOCK", "UNLOCK", "FLUSH", "GRANT", "REVOKE", "XA", "KILL"}))
            return Global;
        if (first.isAny({"COMMIT", "ROLLBACK", "SAVEPOINT", "RELEASE"}) || (first.is("BEGIN") && !peek(1).is("NOT")) ||
            (first.is("START") && peek(1).is("TRANSACTION")))
            return Transaction;
        if (first.isAny({"SHOW", "USE", "EXPLAIN", "DESCRIBE", "DESC"}))
            return Inspection;
        return opensQuery(first) || first.isAny({"(", "INSERT", "REPLACE", "UPDATE", "DELETE", "SET", "DO", "CALL"})
                   ? Data
                   : Opaque;
    }

    void dataStatement()
    {
        // MariaDB's SET STATEMENT puts settings in front of another statement.
        require(!(peek().is("SET") && peek(1).is("STATEMENT")));
        if (accept({"CALL"})) {
            m_syntax.calls.push_back(dottedName().back());
            return expressions(0);
        }
        if (accept({"SET", "DO"})) {
            while (peek().kind != TokenKind::End)
                term(0);
            return;
        }
        commonTables(0);
        if (accept({"INSERT", "REPLACE"}))
            insert();
        else if (accept({"UPDATE"}))
            update();
        else if (accept({"DELETE"}))
            erase();
        else
            queryBody(0);
    }

    std::size_t newScope(std::size_t parent)
    {
        m_syntax.scopes.push_back({parent});
        return m_syntax.scopes.size() - 1;
    }

    Strings dottedName()
    {
        require(canName(peek()));
        Strings parts{m_tokens[m_at++].value()};
        while (peek().is(".") && (peek(1).isName() || canName(peek(1)) || peek(1).is("*"))) {
            parts.push_back(peek(1).value());
            m_at += 2;
        }
        return parts;
    }

    ColumnName columnName()
    {
        const auto begin = peek().offset;
        const auto parts = dottedName();
        return {parts.size() > 1 ? parts[parts.size() - 2] : "", parts.back(), begin, m_tokens[m_at - 1].end()};
    }

    void brackets(std::size_t scope)
    {
        const Level level(m_depth);
        expect("(");
        if (opensQuery(peek()))
            query(newScope(scope));
        while (!accept({")"}))
            term(scope);
    }

    /// One name, value, operator or bracketed part of an expression.
    void term(std::size_t scope)
    {
        const auto token = peek();
        require(token.kind != TokenKind::End && !token.isAny({")", ";"}));
        if (token.is("("))
            return brackets(scope);
        if (token.is("SELECT"))
            return query(newScope(scope));
        if (!canName(token) || (m_at > 0 && m_tokens[m_at - 1].is("AS"))) {
            ++m_at;
            return;
        }
        auto column = columnName();
        if (peek().is("("))
            addOnce(m_syntax.calls, column.name);
        else
            m_syntax.scopes[scope].columns.push_back(std::move(column));
    }

    bool atClause() const
    {
        return peek().kind == TokenKind::End ||
               peek().isAny({")", "FROM", "WHERE", "GROUP", "HAVING", "WINDOW", "ORDER", "LIMIT", "FOR", "LOCK",
                             "UNION", "EXCEPT", "INTERSECT", "INTO", "RETURNING", "ON", "SET", "USING"});
    }
    bool atJoin() const
    {
        return peek().isAny({",", "JOIN", "INNER", "CROSS", "NATURAL", "STRAIGHT_JOIN"}) ||
               (peek().isAny({"LEFT", "RIGHT"}) && !peek(1).is("("));
    }

    void expressions(std::size_t scope)
    {
        while (!atClause())
            term(scope);
    }

    void commonTables(std::size_t scope)
    {
        if (!accept({"WITH"}))
            return;
        const bool recursive = accept({"RECURSIVE"});
        do {
            const auto name = dottedName().back();
            // Inside its own definition the name still means the table, unless it is recursive.
            if (recursive)
                m_syntax.scopes[scope].commonTables.push_back(name);
            if (peek().is("("))
                brackets(newScope(scope));
            expect("AS");
            brackets(scope);
            addOnce(m_syntax.scopes[scope].commonTables, name);
        } while (accept({","}));
    }

    bool isCommonTable(const std::string& name, std::size_t scope) const
    {
        for (std::optional at = scope; at; at = m_syntax.scopes[*at].parent)
            if (has(m_syntax.scopes[*at].commonTables, name))
                return true;
        return false;
    }

    void query(std::size_t scope)
    {
        const Level level(m_depth);
        commonTables(scope);
        queryBody(scope);
    }

    void queryBody(std::size_t outer)
    {
        for (auto scope = outer;; scope = newScope(outer)) {
            if (accept({"TABLE"})) {
                tableFactor(scope);
            } else if (peek().is("(")) {
                brackets(scope);
            } else {
                require(accept({"SELECT", "VALUES"}));
                expressions(scope);
            }
            laterClauses(scope);
            if (!accept({"UNION", "EXCEPT", "INTERSECT"}))
                return;
            skip({"ALL", "DISTINCT"});
        }
    }

    void laterClauses(std::size_t scope)
    {
        for (;;) {
            if (accept({"FROM"})) {
                tableList(scope);
            } else if (accept({"FOR"})) {
                require(accept({"UPDATE", "SHARE"}));
                expressions(scope);
            } else if (accept({"INTO"})) {
                require(!peek().isAny({"OUTFILE", "DUMPFILE"}));
                expressions(scope);
            } else if (accept({"WHERE", "GROUP", "HAVING", "WINDOW", "ORDER", "LIMIT", "LOCK", "RETURNING"})) {
                expressions(scope);
            } else {
                return;
            }
        }
    }

    void tableList(std::size_t scope)
    {
        const Level level(m_depth);
        for (tableFactor(scope);;) {
            if (peek().is("ON") && !peek(1).is("DUPLICATE")) {
                for (++m_at; !atClause() && !atJoin();)
                    term(scope);
            } else if (peek().is("USING") && peek(1).is("(")) {
                ++m_at;
                brackets(scope);
            } else if (atJoin()) {
                skip({"NATURAL", "INNER", "CROSS", "LEFT", "RIGHT", "OUTER"});
                require(accept({",", "JOIN", "STRAIGHT_JOIN"}));
                tableFactor(scope);
            } else {
                return;
            }
        }
    }

    /// A derived table, unlike a bracketed join, has an alias behind its brackets.
    bool atDerivedTable() const
    {
        std::size_t ahead = 1;
        for (int depth = 1; depth > 0 && peek(ahead).kind != TokenKind::End; ++ahead)
            depth += peek(ahead).is("(") ? 1 : peek(ahead).is(")") ? -1 : 0;
        return opensQuery(peek(1)) || peek(ahead).is("AS") || canName(peek(ahead));
    }

    RowSource namedTable(std::size_t scope)
    {
        auto parts = dottedName();
        std::erase(parts, "*");
        RowSource source{parts.size() > 1 ? parts.front() : "", parts.back()};
        if (source.schema.empty() && isCommonTable(source.name, scope))
            source.alias = std::exchange(source.name, {});
        if (accept({"PARTITION"}))
            brackets(newScope(scope));
        source.end = m_tokens[m_at - 1].end();
        return source;
    }

    void tableFactor(std::size_t scope)
    {
        if (accept({"DUAL"}))
            return;
        const bool computed = accept({"LATERAL", "JSON_TABLE"});
        if (!computed && peek().is("(") && !atDerivedTable()) {
            expect("(");
            tableList(scope);
            return expect(")");
        }
        RowSource source;
        const bool derived = peek().is("(");
        if (derived)
            brackets(scope);
        else
            source = namedTable(scope);
        if (accept({"AS"}) || canName(peek()))
            source.alias = dottedName().back();
        source.end = m_tokens[m_at - 1].end();
        if (derived && peek().is("("))
            brackets(newScope(scope));
        while (accept({"USE", "FORCE", "IGNORE"})) {
            skip({"INDEX", "KEY", "FOR", "JOIN", "ORDER", "GROUP", "BY"});
            brackets(newScope(scope));
        }
        m_syntax.scopes[scope].sources.push_back(std::move(source));
    }

    void assignments(bool updates)
    {
        do {
            auto column = columnName();
            (updates ? m_syntax.assigned : m_syntax.scopes[0].columns).push_back(std::move(column));
            require(accept({"=", ":="}));
            while (!atClause() && !peek().is(","))
                term(0);
        } while (accept({","}));
    }

    void insert()
    {
        skip({"LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "IGNORE", "INTO"});
        auto target = namedTable(0);
        m_syntax.scopes[0].sources.push_back(std::move(target));
        if (peek().is("(") && !opensQuery(peek(1)) && !peek(1).is("("))
            brackets(0);
        if (accept({"VALUES", "VALUE"}))
            expressions(0);
        else if (accept({"SET"}))
            assignments(false);
        else
            query(newScope(0));
        if (accept({"ON"})) {
            for (const auto* word : {"DUPLICATE", "KEY", "UPDATE"})
                expect(word);
            assignments(true);
        }
        laterClauses(0);
    }

    void update()
    {
        skip({"LOW_PRIORITY", "IGNORE"});
        tableList(0);
        expect("SET");
        assignments(true);
        laterClauses(0);
    }

    void erase()
    {
        skip({"LOW_PRIORITY", "QUICK", "IGNORE"});
        const bool fromFirst = accept({"FROM"});
        tableList(0);
        m_syntax.deletedFrom = mapped(m_syntax.scopes[0].sources, &RowSource::label);
        if (accept({fromFirst ? "USING" : "FROM"})) {
            m_syntax.scopes[0].sources.clear();
            tableList(0);
        }
        laterClauses(0);
    }

    Tokens m_tokens;
    std::size_t m_at = 0;
    int m_depth = 0;
    Syntax m_syntax;
};

} // namespace

Syntax parseSyntax(std::string_view text)
{
    try {
        return SyntaxParser(text).run();
    } catch (const NotUnderstood&) {
        return {};
    }
}

} // namespace lockscope::sql
