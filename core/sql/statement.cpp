#include "core/sql/statement.h"

#include "core/sql/keywords.h"
#include "core/sql/syntax.h"

#include <map>

namespace lockscope::sql {
namespace {

class ClauseSplitter {
public:
    explicit ClauseSplitter(Statement& statement) : m_statement(statement), m_tokens(tokenize(statement.text))
    {
        while (!m_tokens.empty() && m_tokens.back().is(";"))
            m_tokens.pop_back();
        int depth = 0;
        for (const auto& token : m_tokens) {
            depth -= token.is(")") ? 1 : 0;
            m_depth.push_back(depth);
            depth += token.is("(") ? 1 : 0;
        }
    }

    void run()
    {
        readVerb();
        const auto syntax = parseSyntax(m_statement.text);
        m_statement.opaque = syntax.opaque();
        if (syntax.kind == StatementClass::Data)
            takeTables(syntax);
        else
            guessTables();
        readFlags();
        if (m_statement.inserts())
            readInsert();
        if (m_statement.verb == Verb::Update)
            readAssignments(find({"SET"}, m_verb) + 1, find({"WHERE", "ORDER", "LIMIT"}, m_verb));
        if (m_statement.verb == Verb::Select)
            readSelect();
        if (m_statement.verb == Verb::Select || m_statement.writes())
            readTail();
    }

private:
    std::size_t size() const { return m_tokens.size(); }
    Token at(std::size_t i) const { return i < size() ? m_tokens[i] : Token{}; }

    /// The next of these words outside all brackets, or the end.
    std::size_t find(std::initializer_list<std::string_view> words, std::size_t from) const
    {
        for (auto i = from; i < size(); ++i)
            if (m_depth[i] == 0 && m_tokens[i].isAny(words) && !at(i - 1).is("."))
                return i;
        return size();
    }

    std::size_t closing(std::size_t open) const
    {
        auto i = open + 1;
        while (i < size() && m_depth[i] > m_depth[open])
            ++i;
        return i;
    }

    Span span(std::size_t first, std::size_t last) const
    {
        last = std::min(last, size());
        const auto end = last == 0 ? 0 : m_tokens[last - 1].end();
        return {first < last ? m_tokens[first].offset : end, end};
    }

    std::string text(std::size_t first, std::size_t last) const { return m_statement.at(span(first, last)); }

    /// Moves past `schema.table.name`, and gives its last part.
    std::string readName(std::size_t& i) const
    {
        while (at(i + 1).is(".") && at(i + 2).isName())
            i += 2;
        return at(i++).value();
    }

    void readVerb()
    {
        static const std::map<std::string, Verb> verbs{{"SELECT", Verb::Select},
                                                       {"INSERT", Verb::Insert},
                                                       {"REPLACE", Verb::Replace},
                                                       {"UPDATE", Verb::Update},
                                                       {"DELETE", Verb::Delete},
                                                       {"BEGIN", Verb::Begin},
                                                       {"START", Verb::Begin},
                                                       {"COMMIT", Verb::Commit},
                                                       {"ROLLBACK", Verb::Rollback},
                                                       {"SAVEPOINT", Verb::Savepoint},
                                                       {"RELEASE", Verb::Savepoint},
                                                       {"SET", Verb::Set},
                                                       {"DO", Verb::Do},
                                                       {"CREATE", Verb::Ddl},
                                                       {"ALTER", Verb::Ddl},
                                                       {"DROP", Verb::Ddl},
                                                       {"TRUNCATE", Verb::Ddl},
                                                       {"RENAME", Verb::Ddl},
                                                       {"OPTIMIZE", Verb::Ddl},
                                                       {"ANALYZE", Verb::Ddl},
                                                       {"LOCK", Verb::LockTables},
                                                       {"UNLOCK", Verb::UnlockTables},
                                                       {"CALL", Verb::Call}};
        if (at(0).is("WITH"))
            m_verb = find({"SELECT", "UPDATE", "DELETE"}, 0);
        while (at(m_verb).is("("))
            ++m_verb;
        if (const auto known = verbs.find(upper(at(m_verb).text)); known != verbs.end())
            m_statement.verb = known->second;
        if (m_statement.verb == Verb::Rollback && find({"TO"}, 0) < size())
            m_statement.verb = Verb::Savepoint;
        m_statement.verbSpan = span(m_verb, m_verb + 1);
    }

    void readTableList(std::size_t i, bool list)
    {
        while (at(i).isAny({"LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "IGNORE", "INTO", "IF", "NOT", "EXISTS"}))
            ++i;
        while (at(i).kind == TokenKind::QuotedName || at(i).kind == TokenKind::String ||
               (at(i).isName() && !isReserved(at(i).text))) {
            TableReference table{readName(i)};
            if (at(i).is("PARTITION") && at(i + 1).is("("))
                i = closing(i + 1) + 1;
            i += at(i).is("AS") ? 1 : 0;
            if (list && at(i).isName() && !isReserved(at(i).text))
                table.alias = at(i++).value();
            table.end = span(0, i).end;
            m_statement.tables.push_back(table);
            while (at(i).isAny({"FORCE", "USE", "IGNORE", "INDEX", "KEY", "READ", "WRITE", "LOCAL"}))
                i = at(i + 1).is("(") ? closing(i + 1) + 1 : i + 1;
            if (!list || !at(i++).is(","))
                return;
        }
    }

    void takeTables(const Syntax& syntax)
    {
        auto& tables = m_statement.tables;
        for (const auto& scope : syntax.scopes) {
            for (const auto& source : scope.sources) {
                m_statement.nested |= source.name.empty();
                if (!source.name.empty())
                    tables.push_back({source.name, source.alias, source.end});
            }
        }
        const auto written = !syntax.deletedFrom.empty() ? syntax.deletedFrom.front()
                             : m_statement.verb == Verb::Update && !syntax.assigned.empty()
                                 ? syntax.assigned.front().qualifier
                                 : "";
        const auto first = std::ranges::find_if(tables, [&](const TableReference& each) {
            return sameName(each.alias.empty() ? each.name : each.alias, written);
        });
        if (first != tables.end())
            std::rotate(tables.begin(), first, first + 1);
    }

    /// For definitions, and for statements that a report has cut short.
    void guessTables()
    {
        if (m_statement.inserts() || m_statement.verb == Verb::Update)
            readTableList(m_verb + 1, !m_statement.inserts());
        const bool namesTables = m_statement.verb == Verb::Ddl || m_statement.verb == Verb::LockTables;
        // FROM also stands inside calls such as EXTRACT(DAY FROM x): it counts only where a query is open.
        std::map<int, bool> inQuery;
        for (std::size_t i = 0; i < size(); ++i) {
            if (at(i).is("("))
                inQuery[m_depth[i] + 1] = false;
            if (at(i).isAny({"SELECT", "DELETE", "UPDATE"}))
                inQuery[m_depth[i]] = true;
            if (at(i).isAny({"FROM", "JOIN", "STRAIGHT_JOIN"}) && inQuery[m_depth[i]])
                readTableList(i + 1, true);
            else if (namesTables &&
                     (at(i).isAny({"TABLE", "TABLES", "TRUNCATE"}) || (at(i).is("ON") && at(i - 2).is("INDEX"))) &&
                     !at(i + 1).is("TABLE"))
                readTableList(i + 1, m_statement.verb == Verb::LockTables || at(0).is("DROP"));
        }
    }

    void readFlags()
    {
        for (std::size_t i = 0; i < size(); ++i) {
            const auto token = at(i);
            m_statement.nested |= (token.is("SELECT") && i != m_verb) || token.is("UNION");
            m_statement.hinted |= token.isAny({"FORCE", "USE", "IGNORE"}) && at(i + 1).isAny({"INDEX", "KEY"});
            m_statement.skipsLocks |= token.is("NOWAIT") || (token.is("SKIP") && at(i + 1).is("LOCKED"));
            m_statement.ignore |= token.is("IGNORE") && i <= m_verb + 2 && !at(i + 1).isAny({"INDEX", "KEY"});
            if (token.is("FOR") && at(i + 1).is("UPDATE"))
                m_statement.readLock = ReadLock::Exclusive;
            else if (token.is("SHARE") && at(i - 1).isAny({"FOR", "IN"}))
                m_statement.readLock = ReadLock::Shared;
        }
    }

    void readAssignments(std::size_t first, std::size_t last)
    {
        while (first < last) {
            const auto end = std::min(find({","}, first), last);
            auto column = readName(first);
            if (at(first).isAny({"=", ":="}))
                m_statement.assignments.push_back({std::move(column), text(first + 1, end)});
            first = end + 1;
        }
    }

    void readInsert()
    {
        const auto source = find({"VALUES", "VALUE", "SET", "SELECT"}, m_verb);
        auto duplicate = find({"DUPLICATE"}, source);
        if (const auto open = find({"("}, m_verb);
            open < source && !at(open + 1).is("SELECT") && !at(open - 1).is("PARTITION"))
            for (const auto& name : splitList(text(open + 1, closing(open))))
                m_statement.insertColumns.push_back(tokenize(name).back().value());
        if (at(source).is("SET")) {
            readAssignments(source + 1, duplicate < size() ? duplicate - 1 : size());
            m_statement.insertColumns = mapped(m_statement.assignments, &Assignment::column);
            m_statement.insertRows = {mapped(m_statement.assignments, &Assignment::value)};
            m_statement.assignments.clear();
        } else if (!at(source).is("SELECT")) {
            for (auto open = source + 1; at(open).is("("); open = closing(open) + 2) {
                m_statement.insertRows.push_back(splitList(text(open + 1, closing(open))));
                m_statement.rows = span(source + 1, std::min(closing(open) + 1, size()));
                if (!at(closing(open) + 1).is(","))
                    break;
            }
        }
        m_statement.upsert = at(duplicate + 2).is("UPDATE");
        if (m_statement.upsert)
            readAssignments(duplicate + 3, size());
    }

    void readSelect()
    {
        m_statement.selected = splitList(text(m_verb + 1, find({"FROM", "INTO"}, m_verb)));
        const auto into = find({"INTO"}, m_verb);
        auto i = into;
        while (at(i + 1).kind == TokenKind::Variable && (i == into || at(i).is(","))) {
            m_statement.into.push_back(lower(at(i + 1).text));
            i += 2;
        }
        m_statement.intoClause = span(into, i);
    }

    std::size_t clauseEnd(std::size_t from) const
    {
        auto i = find(
            {"GROUP", "HAVING", "WINDOW", "ORDER", "LIMIT", "FOR", "LOCK", "UNION", "RETURNING", "INTO", "DUPLICATE"},
            from);
        return at(i).is("DUPLICATE") ? i - 1 : i;
    }

    void readTail()
    {
        const auto start = m_statement.verb == Verb::Update ? m_verb : find({"FROM"}, m_verb);
        const auto clause = [&](std::size_t keyword, std::size_t words, std::initializer_list<std::string_view> later) {
            const auto place = find(later, start);
            return keyword < size() ? span(keyword + words, clauseEnd(keyword + words)) : span(place, place);
        };
        const auto where = find({"WHERE"}, start);
        m_statement.where = clause(where, 1, {"GROUP", "HAVING", "ORDER", "LIMIT", "INTO", "FOR", "LOCK"});
        m_statement.orderBy = clause(find({"ORDER"}, start), 2, {"LIMIT", "INTO", "FOR", "LOCK"});
        m_statement.limit = clause(find({"LIMIT"}, start), 1, {"INTO", "FOR", "LOCK"});
        const auto locking = find({"FOR", "LOCK"}, where < size() ? where : start);
        m_statement.lockClause = span(locking, find({"INTO"}, locking));
        if (where < size())
            readConditions(where + 1, clauseEnd(where + 1));
    }

    void readConditions(std::size_t first, std::size_t last)
    {
        if (first >= last)
            return;
        const int depth = m_depth[first];
        constexpr int deepest = 32;
        if (at(first).is("(") && closing(first) + 1 == last && !at(first + 1).is("SELECT") && depth < deepest)
            return readConditions(first + 1, last - 1);
        std::vector<std::size_t> ends;
        bool between = false;
        for (auto i = first; i < last; ++i) {
            if (m_depth[i] != depth)
                continue;
            if (at(i).isAny({"OR", "XOR", "||", "CASE"}))
                return m_statement.conditions.push_back({.text = fmt::format("({})", text(first, last))});
            if (at(i).isAny({"AND", "&&"}) && !std::exchange(between, false))
                ends.push_back(i);
            between |= at(i).is("BETWEEN");
        }
        if (ends.empty())
            return readCondition(first, last);
        ends.push_back(last);
        for (const auto end : ends)
            readConditions(std::exchange(first, end + 1), end);
    }

    void readCondition(std::size_t first, std::size_t last)
    {
        Condition condition{.text = text(first, last)};
        auto i = first;
        const bool named = at(i).isName();
        const auto column = readName(i);
        if (named && at(i).isAny({"=", "<=>", "<", "<=", ">", ">=", "<>", "!=", "IN", "BETWEEN", "LIKE", "IS"})) {
            condition = {column, upper(at(i).text), text(i + 1, last), condition.text,
                         i > first + 1 ? at(i - 3).value() : ""};
        } else if (at(first).isLiteral() && at(first + 1).is("=") && at(first + 2).isName()) {
            i = first + 2;
            if (const auto reversed = readName(i); i == last)
                condition = {reversed, "=", text(first, first + 1), condition.text,
                             i > first + 3 ? at(i - 3).value() : ""};
        }
        m_statement.conditions.push_back(condition);
    }

    Statement& m_statement;
    Tokens m_tokens;
    std::vector<int> m_depth;
    std::size_t m_verb = 0;
};

} // namespace

std::string Statement::with(Span span, std::string_view replacement) const
{
    return std::string(trimRight(text.substr(0, span.begin).append(replacement).append(text.substr(span.end))));
}

bool Statement::uses(std::string_view tableName) const
{
    return std::ranges::any_of(tables, [&](const TableReference& each) { return sameName(each.name, tableName); });
}

std::optional<std::string> Statement::equality(std::string_view column) const
{
    const auto* found =
        findIf(conditions, [&](const Condition& each) { return each.op == "=" && sameName(each.column, column); });
    return found ? std::optional(found->value) : std::nullopt;
}

const Assignment* Statement::assignment(std::string_view column) const
{
    return findIf(assignments, [&](const Assignment& each) { return sameName(each.column, column); });
}

Statement analyze(std::string_view text)
{
    Statement statement{.text = std::string(text)};
    ClauseSplitter(statement).run();
    return statement;
}

bool isConstant(std::string_view expression)
{
    const auto tokens = tokenize(expression);
    return (tokens.size() == 1 && tokens[0].isLiteral()) ||
           (tokens.size() == 2 && tokens[0].is("-") && tokens[1].kind == TokenKind::Number);
}

std::string constantValue(std::string_view expression)
{
    const auto tokens = tokenize(expression);
    return tokens.size() == 1 ? tokens[0].value() : std::string(trim(expression));
}

Strings splitList(std::string_view text)
{
    Strings items;
    std::optional<Span> item;
    int depth = 0;
    const auto flush = [&] {
        if (item)
            items.emplace_back(text.substr(item->begin, item->end - item->begin));
        item.reset();
    };
    for (const auto& token : tokenize(text)) {
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (depth == 0 && token.is(","))
            flush();
        else
            item = Span{item ? item->begin : token.offset, token.end()};
    }
    flush();
    return items;
}

Strings bracketedList(std::string_view text)
{
    text = trim(text);
    return splitList(text.starts_with('(') && text.ends_with(')') ? text.substr(1, text.size() - 2) : text);
}

Strings variablesIn(std::string_view text)
{
    Strings names;
    for (const auto& token : tokenize(text))
        if (token.kind == TokenKind::Variable && !token.text.starts_with("@@"))
            addOnce(names, lower(token.text));
    return names;
}

} // namespace lockscope::sql
