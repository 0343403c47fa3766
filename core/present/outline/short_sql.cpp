#include "core/present/outline/readable_sql.h"
#include "core/sql/keywords.h"
#include "core/sql/lexer.h"
#include "core/sql/quoting.h"

namespace lockscope {
namespace {

using sql::TokenKind;

/// In characters: a list up to this long is quicker to read than to unfold.
constexpr std::size_t shortList = 30;
constexpr std::size_t shortColumns = 16;
constexpr std::size_t shortName = 36;
constexpr std::size_t shortRow = 14;
constexpr std::size_t shortAssignments = 48;
constexpr std::size_t shortLiteral = 40;
constexpr std::size_t shortJoin = 110;
constexpr std::size_t mostRowsShown = 3;

/// Gives each token the words that stand for it, and then folds stretches of them.
class Shortener {
public:
    Shortener(std::string_view text, TextRange keep) : m_tokens(sql::tokenize(text)), m_keep(keep)
    {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < size(); ++i) {
            m_words.push_back(wordFor(i));
            m_spaced.push_back(i > 0 && m_tokens[i].offset > m_tokens[i - 1].end());
            m_after.push_back(m_tokens[i].is("(") ? size() : i + 1);
            if (m_tokens[i].is("(")) {
                open.push_back(i);
            } else if (m_tokens[i].is(")") && !open.empty()) {
                m_after[open.back()] = i + 1;
                open.pop_back();
            }
        }
    }

    std::string run()
    {
        if (readsOneTable())
            dropQualifiers();
        for (std::size_t i = 0; i < size(); ++i)
            if (!m_words[i].empty())
                foldClause(i);
        if (characterCount(written()) > shortJoin)
            for (std::size_t i = 0; i < size(); ++i)
                if (is(i, "ON") && !is(i + 1, "DUPLICATE") && !m_words[i].empty())
                    fold(i, clauseEnd(i + 1), "…");
        return written();
    }

private:
    std::size_t size() const { return m_tokens.size(); }
    bool is(std::size_t i, std::string_view word) const { return i < size() && m_tokens[i].is(word); }
    bool kept(std::size_t from, std::size_t to) const
    {
        return m_keep.end > m_keep.begin && m_tokens[from].offset < m_keep.end && m_tokens[to - 1].end() > m_keep.begin;
    }

    std::string wordFor(std::size_t i) const
    {
        const auto& token = m_tokens[i];
        if (token.isName() && !token.unclosed) {
            const auto name =
                squeeze(token.kind == TokenKind::Word ? std::string(token.text) : sql::writeName(token.value()));
            return kept(i, i + 1) ? name : elideMiddle(name, shortName);
        }
        if (token.isLiteral() && !kept(i, i + 1) && characterCount(token.text) > shortLiteral)
            return squeeze(firstCharacters(token.text, shortLiteral / 2)) + (token.text.back() == '\'' ? "…'" : "…");
        return squeeze(token.text);
    }

    std::string written() const
    {
        std::string text;
        bool space = false;
        bool dropped = false;
        for (std::size_t i = 0; i < size(); ++i) {
            // What follows a dropped qualifier takes its place; a comma or a bracket never has a space before it.
            space = m_spaced[i] || (dropped && space);
            dropped = m_words[i].empty();
            if (dropped)
                continue;
            if (space && !text.empty() && text.back() != '(' && m_words[i] != ")" && !m_words[i].starts_with(','))
                text += ' ';
            text += m_words[i];
        }
        return text;
    }

    bool longerThan(std::size_t from, std::size_t to, std::size_t characters) const
    {
        std::size_t length = 0;
        for (auto i = from; i < to && length <= characters; ++i)
            if (!m_words[i].empty())
                length += characterCount(m_words[i]) + (m_spaced[i] ? 1 : 0);
        return length > characters;
    }

    void fold(std::size_t from, std::size_t to, const std::string& words)
    {
        if (from >= to || kept(from, to))
            return;
        for (auto i = from; i < to; ++i)
            m_words[i].clear();
        m_words[from] = words;
    }

    bool startsClause(std::size_t i) const
    {
        const auto& token = m_tokens[i];
        return token.isAny({"FROM", "INTO", "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", "FOR", "LOCK", "UNION", "SET",
                            "JOIN", "INNER", "CROSS", "STRAIGHT_JOIN", "ON", "RETURNING", ")", ";"}) ||
               (token.isAny({"LEFT", "RIGHT"}) && !is(i + 1, "("));
    }

    std::size_t clauseEnd(std::size_t from) const
    {
        while (from < size() && (!startsClause(from) || is(from - 1, ".")))
            from = m_after[from];
        return std::min(from, size());
    }

    std::vector<std::size_t> commasIn(std::size_t from, std::size_t to) const
    {
        std::vector<std::size_t> commas;
        for (auto i = from; i < to; i = m_after[i])
            if (is(i, ","))
                commas.push_back(i);
        return commas;
    }

    bool listsManyColumns(std::size_t from, std::size_t to) const
    {
        return longerThan(from, to, shortColumns) || commasIn(from, to).size() > 1;
    }

    /// Keeps the first item, and further ones while they are short.
    void foldList(std::size_t from, std::size_t to, std::size_t room)
    {
        if (!longerThan(from, to, room))
            return;
        const auto commas = commasIn(from, to);
        std::size_t last = 0;
        while (last + 1 < commas.size() && !longerThan(from, commas[last + 1], room))
            ++last;
        if (!commas.empty())
            fold(commas[last], to, ", …");
    }

    void foldBrackets(std::size_t open, std::size_t room)
    {
        if (is(open, "(") && is(m_after[open] - 1, ")") && !is(open + 1, "SELECT"))
            foldList(open + 1, m_after[open] - 1, room);
    }

    /// The order of a batch's rows is often the cause, so the first value of the first few stays.
    void foldRows(std::size_t from)
    {
        std::vector<std::size_t> rows;
        for (auto i = from; is(i, "("); i = is(m_after[i], ",") ? m_after[i] + 1 : size())
            rows.push_back(i);
        for (std::size_t row = 0; row < std::min(rows.size(), mostRowsShown); ++row)
            foldBrackets(rows[row], rows.size() > 1 ? shortRow : shortList);
        if (rows.size() > mostRowsShown)
            fold(rows[mostRowsShown], m_after[rows.back()], "… ×" + std::to_string(rows.size()));
    }

    void foldClause(std::size_t i)
    {
        if (is(i, "SELECT")) {
            const auto end = clauseEnd(i + 1);
            if ((is(end, "FROM") || is(end, "INTO")) && listsManyColumns(i + 1, end))
                fold(i + 1, end, "…");
        } else if (is(i, "IN")) {
            foldBrackets(i + 1, shortList);
        } else if (is(i, "SET") || (is(i, "UPDATE") && is(i - 1, "KEY"))) {
            foldAssignments(i + 1, clauseEnd(i + 1));
        } else if (is(i, "INTO") && m_tokens.front().isAny({"INSERT", "REPLACE"})) {
            const auto open = is(i + 2, ".") ? i + 4 : i + 2;
            if (is(open, "(") && !is(open + 1, "SELECT") && listsManyColumns(open + 1, m_after[open] - 1))
                fold(open, m_after[open], "(…)");
        } else if (m_tokens[i].isAny({"VALUES", "VALUE"}) && !is(i - 1, "=")) {
            foldRows(i + 1);
        }
    }

    void foldAssignments(std::size_t from, std::size_t to)
    {
        for (auto i = from; i < to; ++i) {
            if (!is(i, "CASE"))
                continue;
            auto end = i;
            while (end < to && !is(end, "END"))
                end = m_after[end];
            if (end < to && longerThan(i, end, shortList))
                fold(i + 1, end, "…");
            i = end;
        }
        foldList(from, to, shortAssignments);
    }

    bool readsOneTable() const
    {
        int sources = 0;
        for (std::size_t i = 0; i < size(); ++i) {
            const bool lists = is(i, "FROM") || (i == 0 && is(i, "UPDATE"));
            if (lists || m_tokens[i].isAny({"JOIN", "STRAIGHT_JOIN", "USING"}) || (is(i, "INTO") && is(0, "INSERT")))
                ++sources;
            if (sources > 1 || (lists && !commasIn(i + 1, clauseEnd(i + 1)).empty()))
                return false;
        }
        return true;
    }

    /// With one table, neither its name before each column nor its alias says anything.
    void dropQualifiers()
    {
        for (std::size_t i = 0; i + 2 < size(); ++i) {
            if (m_tokens[i].isName() && is(i + 1, ".") && !sameName(m_tokens[i].text, "NEW") &&
                !sameName(m_tokens[i].text, "OLD") && !is(i - 1, "FROM") && !is(i - 1, "INTO") &&
                !(i == 1 && is(0, "UPDATE")))
                m_words[i] = m_words[i + 1] = "";
            if (!is(i, "FROM") && !(i == 0 && is(i, "UPDATE")))
                continue;
            const auto afterTable = is(i + 2, ".") ? i + 4 : i + 2;
            const auto alias = afterTable + (is(afterTable, "AS") ? 1 : 0);
            if (alias < size() && m_tokens[i + 1].isName() && !sql::isReserved(m_tokens[i + 1].text) &&
                m_tokens[alias].isName() && !sql::isReserved(m_tokens[alias].text))
                fold(afterTable, alias + 1, "");
        }
    }

    sql::Tokens m_tokens;
    TextRange m_keep;
    Strings m_words;
    std::vector<bool> m_spaced;
    std::vector<std::size_t> m_after; ///< The next token, past the brackets that this one opens.
};

} // namespace

std::string elideMiddle(std::string_view text, std::size_t characters)
{
    const auto length = characterCount(text);
    if (length <= characters)
        return std::string(text);
    const auto tail = (characters - 1) / 2;
    return fmt::format("{}…{}", firstCharacters(text, characters - 1 - tail),
                       text.substr(firstCharacters(text, length - tail).size()));
}

std::string shortSql(std::string_view text, TextRange keep)
{
    auto shortened = Shortener(text, keep).run();
    return shortened.empty() ? squeeze(text) : shortened;
}

} // namespace lockscope
