#include "core/sql/ddl/definition_text.h"

#include "core/sql/ddl/program_text.h"
#include "core/sql/quoting.h"
#include "core/sql/script.h"

namespace lockscope::sql {
namespace {

bool continuesOptions(const Token& token)
{
    return token.isAny({"ENGINE", "DEFAULT", "CHARSET", "CHARACTER", "COLLATE", "COMMENT", "AUTO_INCREMENT",
                        "ROW_FORMAT", "PARTITION", "PARTITIONS", "SUBPARTITION", "SUBPARTITIONS", "(", ","}) ||
           token.text.starts_with("/*");
}

/// Where the statement ends: at its semicolon, or, in text that has none, where its last line does.
std::size_t statementEnd(std::string_view text, std::size_t start, bool hasBody)
{
    int depth = 0;
    bool closed = false;
    auto end = start;
    for (auto token = tokenAt(text, start); token.kind != TokenKind::End; token = tokenAt(text, end)) {
        const bool newLine = contains(text.substr(end, token.offset - end), "\n");
        const bool another = end > start && token.is("CREATE");
        const bool leaves =
            token.is("|") || token.is("\\") || (hasBody && closed && newLine && !continuesOptions(token));
        if (token.is(";") || token.unclosed || another || (depth == 0 && leaves))
            break;
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        closed |= depth == 0 && token.is(")");
        end = token.end();
    }
    return end;
}

class DefinitionRewriter {
public:
    explicit DefinitionRewriter(std::string_view text) : m_tokens(tokenize(text)) {}

    std::optional<DefinitionText> run()
    {
        m_at = 1;
        skip({"OR", "REPLACE", "TEMPORARY", "ONLINE", "IGNORE"});
        if (at(0).is("CREATE") && at(m_at).isAny({"UNIQUE", "INDEX"}))
            return index();
        if (!at(m_at++).is("TABLE"))
            return std::nullopt;
        skip({"IF", "NOT", "EXISTS"});
        DefinitionText result{.table = readName(), .creates = at(0).is("CREATE")};
        if (!result.creates) {
            result.sql = fmt::format("ALTER TABLE {} {}", quoteName(result.table), copy(m_at, m_tokens.size()));
            const bool changesKeys = at(m_at).isAny({"ADD", "MODIFY", "CHANGE", "DROP"}) &&
                                     !mentions(result.sql, {"RENAME", "EXCHANGE", "IMPORT"});
            return changesKeys ? std::optional(result) : std::nullopt;
        }
        result.sql = fmt::format("CREATE TABLE {} ", quoteName(result.table));
        if (at(m_at).is("LIKE")) {
            ++m_at;
            result.sql += "LIKE " + quoteName(readName());
            return result;
        }
        if (!at(m_at).is("(") || at(m_at + 1).is("SELECT"))
            return std::nullopt;
        auto end = m_at + 1;
        for (int depth = 1; depth > 0 && end < m_tokens.size(); ++end)
            depth += at(end).is("(") ? 1 : at(end).is(")") ? -1 : 0;
        result.sql += copy(m_at, end) + " ENGINE=" + engineAfter(end);
        addOptions(result, end);
        return result;
    }

private:
    /// Engines that lock whole tables stay. Any other may reach outside the schema, or be missing.
    std::string engineAfter(std::size_t i) const
    {
        for (; i < m_tokens.size(); ++i)
            if (const auto name = at(i + (at(i + 1).is("=") ? 2 : 1));
                at(i).is("ENGINE") && name.isAny({"MyISAM", "Aria", "MEMORY"}))
                return name.is("MEMORY") ? "MEMORY" : "MyISAM";
        return "InnoDB";
    }

    Token at(std::size_t i) const { return i < m_tokens.size() ? m_tokens[i] : Token{}; }

    void skip(std::initializer_list<std::string_view> words)
    {
        while (at(m_at).isAny(words))
            ++m_at;
    }

    std::string readName()
    {
        if (at(m_at + 1).is("."))
            m_at += 2;
        m_ansiQuotes |= at(m_at).text.starts_with('"');
        return at(m_at++).value();
    }

    std::optional<DefinitionText> index()
    {
        const auto first = m_at;
        while (m_at < first + 6 && !at(m_at).is("ON"))
            ++m_at;
        const auto on = m_at++;
        const auto table = readName();
        if (!at(on).is("ON") || !at(m_at).is("("))
            return std::nullopt;
        return DefinitionText{
            table, fmt::format("CREATE {} ON {} {}", copy(first, on), quoteName(table), copy(m_at, m_tokens.size())),
            "", false};
    }

    void addOptions(DefinitionText& result, std::size_t i) const
    {
        for (; i < m_tokens.size() && !at(i).is("SELECT"); ++i) {
            const auto value = at(at(i + 1).is("=") ? i + 2 : i + 1).value();
            const bool plain = !value.empty() && std::ranges::all_of(value, isWordByte);
            if (plain && (at(i).is("CHARSET") || (at(i).is("SET") && at(i - 1).is("CHARACTER"))))
                result.sql += " DEFAULT CHARSET=" + value;
            else if (plain && at(i).is("COLLATE"))
                result.sql += " COLLATE=" + value;
            else if (plain && at(i).is("AUTO_INCREMENT"))
                result.sql += " AUTO_INCREMENT=" + value;
            if (at(i).is("PARTITION") && at(i + 1).is("BY")) {
                result.partitioning = " " + copy(i, m_tokens.size());
                return;
            }
        }
    }

    /// The number of tokens from `i` on that name a place outside the schema, or that another server would refuse.
    std::size_t lengthToDrop(std::size_t i) const
    {
        const auto withValue = [&](std::size_t words) { return words + (at(i + words).is("=") ? 2 : 1); };
        if (at(i).isAny({"DATA", "INDEX"}) && at(i + 1).is("DIRECTORY") && !at(i + 2).is("("))
            return withValue(2);
        if (at(i).isAny({"ENGINE", "TABLESPACE", "CONNECTION"}) && at(i + 1).is("="))
            return withValue(1);
        if (at(i - 1).is("REFERENCES") && at(i + 1).is("."))
            return 2;
        return at(i).is(",") && at(i + 1).is(")") ? 1 : 0;
    }

    std::string copy(std::size_t first, std::size_t last) const
    {
        std::string text;
        for (auto i = first; i < last; ++i) {
            if (const auto dropped = lengthToDrop(i); dropped > 0) {
                i += dropped - 1;
                text += ' ';
                continue;
            }
            const auto token = at(i);
            if (i > first && at(i - 1).end() < token.offset)
                text += ' ';
            const bool isName = m_ansiQuotes && token.text.starts_with('"') && !at(i - 1).isAny({"DEFAULT", "COMMENT"});
            text += isName ? quoteName(token.value()) : std::string(token.text);
        }
        return text;
    }

    Tokens m_tokens;
    std::size_t m_at = 0;
    bool m_ansiQuotes = false;
};

/// Prose has apostrophes, so the lexer starts afresh at each word that may open a statement.
class DefinitionFinder {
public:
    explicit DefinitionFinder(std::string_view text) : m_text(text) {}

    FoundDefinitions run()
    {
        for (std::size_t at = 0; at < m_text.size();) {
            if (!isLetter(m_text[at])) {
                ++at;
                continue;
            }
            const auto word = tokenAt(m_text, at);
            at = std::max(word.unclosed ? at + 1 : word.end(), take(word));
        }
        return std::move(m_found);
    }

private:
    /// Gives where the statement ends, or 0 if the word opens none.
    std::size_t take(const Token& word)
    {
        if (!word.isAny({"CREATE", "ALTER", "INSERT", "DELIMITER"}))
            return 0;
        const auto at = word.offset;
        const auto before = trimRight(m_text.substr(0, at));
        const bool startsStatement = before.empty() || before.ends_with(';') || before.ends_with(m_delimiter) ||
                                     contains(m_text.substr(before.size(), at - before.size()), "\n");
        const auto second = tokenAt(m_text, word.end());
        if (word.is("DELIMITER")) {
            const auto rest = m_text.substr(word.end(), m_text.find('\n', at) - word.end());
            if (const auto chosen = trim(rest); startsStatement && !chosen.empty() && !contains(chosen, " "))
                m_delimiter = chosen;
            return 0;
        }
        if (word.is("INSERT"))
            return startsStatement && second.isAny({"INTO", "IGNORE"}) ? takeInsert(at) : 0;
        if (auto found = word.is("CREATE") ? readProgram(m_text, at, m_delimiter) : std::nullopt) {
            if (found->isEvent)
                m_found.events.push_back(found->program.name);
            else
                m_found.programs.push_back(std::move(found->program));
            return found->end;
        }
        const bool table = word.is("CREATE") && second.isAny({"TABLE", "OR", "TEMPORARY"});
        if (!table && !(startsStatement && second.isAny({"TABLE", "UNIQUE", "INDEX"})))
            return 0;
        const auto end = statementEnd(m_text, at, word.is("CREATE"));
        auto definition = DefinitionRewriter(m_text.substr(at, end - at)).run();
        if (!definition)
            return 0;
        m_found.tables.push_back(std::move(*definition));
        return end;
    }

    std::size_t takeInsert(std::size_t at)
    {
        const auto end = statementEnd(m_text, at, false);
        if (!tokenAt(m_text, end).is(";"))
            return 0;
        m_found.inserts.emplace_back(m_text.substr(at, end - at));
        return end;
    }

    std::string_view m_text;
    std::string_view m_delimiter = ";";
    FoundDefinitions m_found;
};

} // namespace

FoundDefinitions findDefinitions(std::string_view text)
{
    return DefinitionFinder(text).run();
}

} // namespace lockscope::sql
