#include "core/sql/parser.h"

#include <map>

namespace lockscope::sql {
namespace {

enum ClauseRank { Where, Grouping, Order, Limit, Into, Locking };

Verb verbOf(const Token& word)
{
    using enum Verb;
    static const std::map<std::string, Verb> verbs{{"SELECT", Select},
                                                   {"INSERT", Insert},
                                                   {"REPLACE", Replace},
                                                   {"UPDATE", Update},
                                                   {"DELETE", Delete},
                                                   {"BEGIN", Begin},
                                                   {"START", Begin},
                                                   {"COMMIT", Commit},
                                                   {"ROLLBACK", Rollback},
                                                   {"SAVEPOINT", Savepoint},
                                                   {"RELEASE", Savepoint},
                                                   {"SET", Set},
                                                   {"DO", Do},
                                                   {"CREATE", Ddl},
                                                   {"ALTER", Ddl},
                                                   {"DROP", Ddl},
                                                   {"TRUNCATE", Ddl},
                                                   {"RENAME", Ddl},
                                                   {"OPTIMIZE", Ddl},
                                                   {"ANALYZE", Ddl},
                                                   {"LOCK", LockTables},
                                                   {"UNLOCK", UnlockTables},
                                                   {"CALL", Call}};
    const auto known = verbs.find(upper(word.text));
    return known == verbs.end() ? Other : known->second;
}

StatementClass classOf(const Token& first, const Token& second)
{
    using enum StatementClass;
    if (first.isAny({"SELECT", "WITH", "TABLE", "(", "INSERT", "REPLACE", "UPDATE", "DELETE", "SET", "DO", "CALL"}))
        return Data;
    if (first.isAny({"COMMIT", "ROLLBACK", "SAVEPOINT", "RELEASE"}) || (first.is("BEGIN") && !second.is("NOT")) ||
        (first.is("START") && second.is("TRANSACTION")))
        return Transaction;
    if (first.isAny({"CREATE", "ALTER", "DROP", "TRUNCATE", "RENAME", "OPTIMIZE", "ANALYZE", "CHECK", "REPAIR", "LOCK",
                     "UNLOCK", "FLUSH", "GRANT", "REVOKE", "XA", "KILL"}))
        return Global;
    return first.isAny({"SHOW", "USE", "EXPLAIN", "DESCRIBE", "DESC"}) ? Inspection : Unknown;
}

} // namespace

Parser::Parser(Statement& statement) : m_statement(statement), m_tokens(tokenize(statement.text))
{
    while (!m_tokens.empty() && m_tokens.back().is(";"))
        m_tokens.pop_back();
    m_tokens.push_back({.offset = m_tokens.empty() ? 0 : m_tokens.back().end()});
}

void Parser::run()
{
    m_tree.scopes.emplace_back();
    // MariaDB's way to give one statement its own settings.
    if (peek().is("SET") && peek(1).is("STATEMENT"))
        while (!atEnd() && !take().is("FOR")) {
        }
    m_statement.kind = classOf(peek(), peek(1));
    const auto* verb = &peek();
    while (verb->is("("))
        ++verb;
    m_statement.verb = verbOf(*verb);
    m_statement.verbSpan = {verb->offset, verb->end()};
    m_statement.limitsItsWait =
        std::adjacent_find(m_tokens.begin(), m_tokens.end(), [](const Token& word, const Token& next) {
            return word.is("WAIT") && next.kind == TokenKind::Number;
        }) != m_tokens.end();
    noteObjects();
    try {
        if (m_statement.kind == StatementClass::Data)
            dataStatement();
        else
            skimOther();
    } catch (const TooDeep&) {
        require(false);
    }
    require(atEnd() && std::ranges::none_of(m_tokens, &Token::unclosed));
    placeAbsentClauses();
    m_statement.tree = std::make_shared<const Tree>(std::move(m_tree));
    summarize(m_statement, m_where ? &*m_where : nullptr);
}

bool Parser::atClause() const
{
    return peek().isAny({"FROM", "WHERE", "GROUP", "HAVING", "WINDOW", "ORDER", "LIMIT", "FOR", "LOCK", "UNION",
                         "EXCEPT", "INTERSECT", "INTO", "RETURNING", "ON", "SET", "USING"});
}

bool Parser::atJoin() const
{
    return peek().isAny({",", "JOIN", "INNER", "CROSS", "NATURAL", "STRAIGHT_JOIN"}) ||
           (peek().isAny({"LEFT", "RIGHT"}) && !peek(1).is("("));
}

void Parser::keep(Expressions expressions)
{
    std::ranges::move(expressions, std::back_inserter(m_tree.scopes[m_scope].others));
}

std::size_t Parser::newScope()
{
    m_tree.scopes.push_back({m_scope});
    return m_tree.scopes.size() - 1;
}

void Parser::dataStatement()
{
    if (accept({"CALL", "SET", "DO"}))
        return keep(items(nullptr));
    if (peek().is("WITH")) {
        commonTables();
        m_statement.verb = peek().is("(") ? Verb::Select : verbOf(peek());
        m_statement.verbSpan = {peek().offset, peek().end()};
    }
    if (accept({"INSERT", "REPLACE", "UPDATE", "DELETE"}))
        while (peek().isAny({"LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "QUICK", "IGNORE"}))
            if (const auto begin = taken(); take().is("IGNORE"))
                std::tie(m_statement.ignore, m_statement.ignoreSpan) = std::pair(true, since(begin));
    if (m_statement.inserts()) {
        insert();
    } else if (m_statement.verb == Verb::Update) {
        tableList();
        require(accept({"SET"}));
        m_tree.assignments = assignments();
        laterClauses();
    } else if (m_statement.verb == Verb::Delete) {
        erase();
    } else {
        queryBody();
    }
}

void Parser::noteObjects()
{
    const auto start = m_at;
    const auto& verb = take();
    if (m_statement.verb == Verb::Ddl) {
        const Words kinds{"TABLE", "INDEX",    "VIEW",   "TRIGGER",  "PROCEDURE", "FUNCTION",
                          "EVENT", "DATABASE", "SCHEMA", "SEQUENCE", "USER"};
        while (!atEnd() && !peek().isAny(kinds) && !verb.is("TRUNCATE"))
            take();
        m_statement.objectKind = peek().isAny(kinds) ? upper(take().text) : verb.is("TRUNCATE") ? "TABLE" : "";
        skip({"IF", "NOT", "EXISTS"});
    }
    const bool namesSavepoint =
        m_statement.verb == Verb::Savepoint || (verb.is("ROLLBACK") && mentions(m_statement.text, {"TO"}));
    if (namesSavepoint)
        m_statement.objects = {m_tokens[m_tokens.size() - 2].value()};
    else if (m_statement.verb == Verb::Ddl || verb.isAny({"CALL", "USE", "EXECUTE"}))
        for (bool more = true; more && !atEnd(); more = accept({","}))
            m_statement.objects.push_back(dottedName().back());
    m_at = start;
}

/// Of definitions and the like, only the tables and the queries are of interest.
void Parser::skimOther()
{
    const auto verb = m_statement.verb;
    const bool lists = verb == Verb::LockTables || peek().is("DROP");
    while (!atEnd()) {
        if (peek().is("SELECT")) {
            subquery();
            continue;
        }
        const bool ofIndex = m_at > 1 && m_tokens[m_at - 2].is("INDEX");
        const auto& word = take();
        if (verb == Verb::Rollback && word.is("TO"))
            m_statement.verb = Verb::Savepoint;
        m_statement.chains |= m_statement.endsTransaction() && word.is("AND") && peek().is("CHAIN");
        m_statement.takesSnapshot |= verb == Verb::Begin && word.is("SNAPSHOT");
        if ((verb != Verb::Ddl && verb != Verb::LockTables) ||
            !(word.isAny({"TABLE", "TABLES", "TRUNCATE"}) || (word.is("ON") && ofIndex)))
            continue;
        for (skip({"IF", "NOT", "EXISTS"}); canName(peek());) {
            auto source = namedTable();
            if (lists && (accept({"AS"}) || canName(peek())))
                source.alias = take().value();
            m_tree.scopes[0].sources.push_back(std::move(source));
            skip({"READ", "LOCAL", "LOW_PRIORITY"});
            m_statement.locksForWriting |= accept({"WRITE"});
            if (!lists || !accept({","}))
                break;
        }
    }
    m_statement.opaque = m_statement.kind == StatementClass::Unknown;
}

void Parser::commonTables()
{
    if (!accept({"WITH"}))
        return;
    const bool recursive = accept({"RECURSIVE"});
    do {
        const auto name = dottedName().back();
        // Inside its own definition the name still means the table, unless it is recursive.
        if (recursive)
            m_tree.scopes[m_scope].commonTables.push_back(name);
        if (peek().is("("))
            brackets();
        require(accept({"AS"}) && peek().is("("));
        keep({brackets()});
        addOnce(m_tree.scopes[m_scope].commonTables, name);
    } while (accept({","}));
}

void Parser::subquery()
{
    const Level level(m_depth);
    m_statement.nested = true;
    const auto outer = std::exchange(m_scope, newScope());
    commonTables();
    queryBody();
    m_scope = outer;
}

void Parser::queryBody()
{
    for (const auto first = m_scope;; m_scope = newScope()) {
        if (accept({"TABLE"}))
            tableFactor();
        else if (peek().is("("))
            keep({brackets()});
        else
            selectList();
        laterClauses();
        m_scope = first;
        if (!accept({"UNION", "EXCEPT", "INTERSECT"}))
            return;
        m_statement.nested = true;
        skip({"ALL", "DISTINCT"});
    }
}

void Parser::selectList()
{
    require(accept({"SELECT", "VALUES"}));
    auto selected = items(&Parser::atClause);
    m_tree.scopes[m_scope].selected = std::move(selected);
}

void Parser::laterClauses()
{
    // Only the outermost query's first clause of each kind is noted.
    const auto note = [this](Span& clause, std::size_t begin) {
        clause = m_brackets == 0 && clause.empty() ? since(begin) : clause;
    };
    for (;;) {
        if (accept({"FROM"})) {
            // An INTO in front of FROM says nothing about where the later clauses go.
            if (m_brackets == 0)
                std::erase_if(m_clauses, [](const auto& clause) { return clause.first == Into; });
            tableList();
            continue;
        }
        const auto& keyword = peek();
        if (!keyword.isAny(
                {"WHERE", "GROUP", "HAVING", "WINDOW", "ORDER", "LIMIT", "INTO", "FOR", "LOCK", "RETURNING"}))
            return;
        const auto rank = keyword.is("WHERE")                           ? Where
                          : keyword.is("ORDER")                         ? Order
                          : keyword.is("LIMIT")                         ? Limit
                          : keyword.is("INTO")                          ? Into
                          : keyword.isAny({"FOR", "LOCK", "RETURNING"}) ? Locking
                                                                        : Grouping;
        if (m_brackets == 0)
            m_clauses.emplace_back(rank, taken());
        if (keyword.isAny({"FOR", "LOCK"})) {
            lockingClause();
            note(m_statement.lockClause, keyword.offset);
            continue;
        }
        take();
        accept({"BY"});
        const auto begin = peek().offset;
        if (rank == Where) {
            where();
            note(m_statement.where, begin);
            continue;
        }
        require(rank != Into || !peek().isAny({"OUTFILE", "DUMPFILE"}));
        auto parts = items(&Parser::atClause);
        if (rank == Into && m_brackets == 0 && m_statement.verb == Verb::Select)
            for (const auto& part : parts)
                if (part.kind == Expression::Kind::Variable)
                    m_statement.into.push_back(part.name);
        if (rank >= Order && rank <= Into)
            note(rank == Order   ? m_statement.orderBy
                 : rank == Limit ? m_statement.limit
                                 : m_statement.intoClause,
                 rank == Into ? keyword.offset : begin);
        keep(std::move(parts));
    }
}

void Parser::lockingClause()
{
    take();
    accept({"IN"});
    require(peek().isAny({"UPDATE", "SHARE"}));
    if (peek().isAny({"UPDATE", "SHARE"}))
        m_statement.readLock =
            std::max(m_statement.readLock, take().is("UPDATE") ? ReadLock::Exclusive : ReadLock::Shared);
    while (!atEnd() && !atClause() && !peek().isAny({")", ";"}))
        m_statement.skipsLocks |= take().isAny({"NOWAIT", "LOCKED"});
}

void Parser::where()
{
    auto condition = expression();
    if (const auto rest = items(&Parser::atClause); !rest.empty())
        require(false);
    if (m_brackets == 0 && !m_where)
        m_where = condition;
    m_tree.scopes[m_scope].others.push_back(std::move(condition));
}

void Parser::tableList()
{
    const Level level(m_depth);
    for (tableFactor();;) {
        if (peek().is("ON") && !peek(1).is("DUPLICATE") && accept({"ON"})) {
            keep({expression()});
        } else if (peek().is("USING") && peek(1).is("(") && accept({"USING"})) {
            keep({brackets()});
        } else if (atJoin()) {
            skip({"NATURAL", "INNER", "CROSS", "LEFT", "RIGHT", "OUTER"});
            require(accept({",", "JOIN", "STRAIGHT_JOIN"}));
            tableFactor();
        } else {
            return;
        }
    }
}

/// A derived table, unlike a bracketed join, has an alias behind its brackets.
bool Parser::atDerivedTable() const
{
    std::size_t ahead = 1;
    for (int depth = opensQuery(peek(1)) ? 0 : 1; depth > 0 && peek(ahead).kind != TokenKind::End; ++ahead)
        depth += peek(ahead).is("(") ? 1 : peek(ahead).is(")") ? -1 : 0;
    return opensQuery(peek(1)) || peek(ahead).is("AS") || canName(peek(ahead));
}

RowSource Parser::namedTable()
{
    require(canName(peek()));
    auto parts = canName(peek()) ? dottedName() : Strings{""};
    if (parts.back() == "*" && parts.size() > 1)
        parts.pop_back();
    RowSource source{parts.size() > 1 ? parts.front() : "", parts.back()};
    for (std::optional at = m_scope; at && source.schema.empty() && source.alias.empty();
         at = m_tree.scopes[*at].parent)
        if (has(m_tree.scopes[*at].commonTables, source.name))
            source.alias = std::exchange(source.name, {});
    if (peek(1).is("(") && accept({"PARTITION"}))
        brackets();
    source.end = taken();
    return source;
}

void Parser::tableFactor()
{
    if (accept({"DUAL"}))
        return;
    const bool computed = accept({"LATERAL", "JSON_TABLE"});
    if (!computed && peek().is("(") && !atDerivedTable()) {
        take();
        tableList();
        return require(accept({")"}));
    }
    RowSource source;
    const bool derived = peek().is("(");
    if (derived)
        keep({brackets()});
    else
        source = namedTable();
    m_statement.nested |= derived || !source.alias.empty();
    if (accept({"AS"}) || canName(peek()))
        source.alias = take().value();
    source.end = taken();
    if (derived && peek().is("("))
        brackets();
    while (accept({"USE", "FORCE", "IGNORE"})) {
        m_statement.hinted = true;
        skip({"INDEX", "KEY", "FOR", "JOIN", "ORDER", "GROUP", "BY"});
        require(peek().is("("));
        brackets();
    }
    m_tree.scopes[m_scope].sources.push_back(std::move(source));
}

Expressions Parser::assignments()
{
    Expressions all;
    do {
        require(canName(peek()));
        auto column = named();
        if (!accept({"=", ":="})) {
            require(false);
            break;
        }
        auto value = item(&Parser::atClause);
        require(!value.span.empty());
        auto& made = all.emplace_back(Expression{Expression::Kind::Operator, since(column.span.begin), "="});
        made.operands.push_back(std::move(column));
        made.operands.push_back(std::move(value));
    } while (accept({","}));
    return all;
}

void Parser::insert()
{
    accept({"INTO"});
    auto target = namedTable();
    m_tree.scopes[0].sources.push_back(std::move(target));
    if (peek().is("(") && !opensQuery(peek(1)) && !peek(1).is("(") && accept({"("})) {
        for (; !atEnd() && !peek().is(")"); accept({","}))
            m_statement.insertColumns.push_back(dottedName().back());
        require(accept({")"}));
    }
    if (accept({"VALUES", "VALUE"})) {
        const auto begin = peek().offset;
        for (bool more = true; more && (accept({"ROW"}) || peek().is("(")); more = accept({","})) {
            m_tree.rows.push_back(brackets());
            m_statement.rows = since(begin);
        }
        require(!m_tree.rows.empty());
        // The alias of the new row.
        items(&Parser::atClause);
    } else if (accept({"SET"})) {
        auto& row = m_tree.rows.emplace_back(Expression{Expression::Kind::List});
        for (auto& assignment : assignments()) {
            m_statement.insertColumns.push_back(assignment.operands.front().name);
            row.operands.push_back(std::move(assignment.operands.back()));
        }
    } else if (!atEnd()) {
        m_tree.insertFrom = m_tree.scopes.size();
        subquery();
    } else {
        require(false);
    }
    if (m_brackets == 0 && peek().is("ON"))
        m_clauses.emplace_back(Locking + 1, taken());
    if (accept({"ON"})) {
        m_statement.upsert = accept({"DUPLICATE"}) && accept({"KEY"}) && accept({"UPDATE"});
        require(m_statement.upsert);
        m_tree.assignments = assignments();
    }
    laterClauses();
}

void Parser::erase()
{
    const bool fromFirst = accept({"FROM"});
    tableList();
    m_tree.deletedFrom = mapped(m_tree.scopes[0].sources, &RowSource::label);
    if (accept({fromFirst ? "USING" : "FROM"})) {
        m_tree.scopes[0].sources.clear();
        tableList();
    }
    laterClauses();
}

void Parser::placeAbsentClauses()
{
    for (const auto& [clause, rank] : {std::pair(&m_statement.where, Where),
                                       {&m_statement.orderBy, Order},
                                       {&m_statement.limit, Limit},
                                       {&m_statement.intoClause, Into},
                                       {&m_statement.lockClause, Locking}}) {
        const auto* later = findIf(m_clauses, [own = rank](const auto& each) { return each.first > own; });
        if (const auto place = later ? later->second : m_tokens.back().offset; clause->empty())
            *clause = {place, place};
    }
}

} // namespace lockscope::sql
