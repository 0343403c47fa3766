#include "core/sql/ddl/program_text.h"

#include "core/sql/lexer.h"
#include "core/sql/script.h"

namespace lockscope::sql {
namespace {

/// Reads tokens as the server does, for which the marks of a versioned comment are mere space.
class CodeReader {
public:
    CodeReader(std::string_view text, std::size_t start) : m_text(text), m_at(start) {}

    Token peek()
    {
        while (true) {
            auto at = m_at;
            while (at < m_text.size() && isSpace(m_text[at]))
                ++at;
            const auto rest = m_text.substr(at);
            const bool opens = rest.starts_with("/*!") || rest.starts_with("/*M!");
            if (!opens && !rest.starts_with("*/"))
                return tokenAt(m_text, m_at);
            m_at = opens ? std::min(m_text.find_first_not_of("M!0123456789", at + 2), m_text.size()) : at + 2;
            m_spaceOwed = true;
        }
    }

    Token take()
    {
        const auto token = peek();
        const auto space = m_text.substr(m_at, token.offset - m_at);
        code.append(std::exchange(m_spaceOwed, false) && space.empty() ? " " : space).append(token.text);
        m_at = token.end();
        return token;
    }

    std::string takeName()
    {
        const auto first = take();
        if (!peek().is("."))
            return first.value();
        code.resize(code.size() - first.text.size());
        m_at = peek().end();
        return take().value();
    }

    std::size_t position() const { return m_at; }

    std::string code;

private:
    std::string_view m_text;
    std::size_t m_at;
    bool m_spaceOwed = false;
};

/// Up to a delimiter of the script's choice, which can be glued to the word before it.
std::size_t takeToDelimiter(CodeReader& reader, std::string_view text, std::string_view delimiter)
{
    for (auto token = reader.peek(); token.kind != TokenKind::End && !token.unclosed; token = reader.peek()) {
        const bool opaque =
            token.kind == TokenKind::String || token.kind == TokenKind::QuotedName || token.kind == TokenKind::Comment;
        const auto inside = text.substr(token.offset, token.text.size() + delimiter.size() - 1).find(delimiter);
        if (token.is("DELIMITER"))
            break;
        reader.take();
        if (!opaque && inside != std::string_view::npos) {
            reader.code.resize(reader.code.size() - (token.text.size() - inside));
            return token.offset + inside + delimiter.size();
        }
    }
    return reader.position();
}

std::size_t takeToEndOfBlock(CodeReader& reader, std::string_view text)
{
    std::vector<Token> blocks;
    Token previous;
    for (auto token = reader.peek(); token.kind != TokenKind::End && !token.unclosed; token = reader.peek()) {
        const bool newLine = contains(text.substr(reader.position(), token.offset - reader.position()), "\n");
        // What a client prints after it: the next field, or the border of the next cell.
        const bool leaves = (token.is("|") && previous.is("END")) || token.is("\\") ||
                            text.substr(token.offset).starts_with("| utf8") ||
                            (newLine && token.isAny({"CREATE", "DELIMITER", "character_set_client"}));
        if (blocks.empty() && (token.is(";") || leaves))
            break;
        reader.take();
        if (token.is("END") && !previous.is(".") && !blocks.empty()) {
            // Only an IF that is the whole body is counted, since elsewhere it may be the function.
            const auto after = reader.peek();
            if (!after.isAny({"IF", "LOOP", "WHILE", "REPEAT"}) || (after.is("IF") && blocks.back().is("IF")))
                blocks.pop_back();
        } else if (!previous.isAny({"END", "."}) &&
                   (token.isAny({"BEGIN", "CASE"}) || (token.is("IF") && previous.is("ROW")))) {
            blocks.push_back(token);
        }
        previous = token.kind == TokenKind::Comment ? previous : token;
    }
    return reader.position();
}

} // namespace

std::optional<ProgramText> readProgram(std::string_view text, std::size_t start, std::string_view delimiter)
{
    constexpr int longestPreamble = 16;
    CodeReader reader(text, start);
    reader.take();
    auto kind = reader.take();
    if (!kind.isAny(
            {"OR", "ALGORITHM", "DEFINER", "SQL", "AGGREGATE", "TRIGGER", "VIEW", "PROCEDURE", "FUNCTION", "EVENT"}))
        return std::nullopt;
    for (int i = 0; !kind.isAny({"TRIGGER", "VIEW", "PROCEDURE", "FUNCTION", "EVENT"}); ++i, kind = reader.take())
        if (i == longestPreamble || kind.isAny({"TABLE", "INDEX", ";"}))
            return std::nullopt;
    while (reader.peek().isAny({"IF", "NOT", "EXISTS"}))
        reader.take();
    ProgramText result{.isEvent = kind.is("EVENT")};
    auto& program = result.program;
    program.kind = kind.is("TRIGGER")    ? ProgramKind::Trigger
                   : kind.is("VIEW")     ? ProgramKind::View
                   : kind.is("FUNCTION") ? ProgramKind::Function
                                         : ProgramKind::Procedure;
    program.name = reader.takeName();
    // Anything else is prose, as in "create trigger statements for".
    if (!reader.peek().isAny({"BEFORE", "AFTER", "AS", "(", "ON"}))
        return std::nullopt;
    if (kind.is("TRIGGER")) {
        program.event = upper(reader.take().text);
        program.event += " " + upper(reader.take().text);
        if (!reader.take().is("ON"))
            return std::nullopt;
        program.table = reader.takeName();
    }
    result.end = delimiter == ";" ? takeToEndOfBlock(reader, text) : takeToDelimiter(reader, text, delimiter);
    auto code = trim(reader.code);
    code.remove_suffix(code.ends_with(';') ? 1 : 0);
    program.definition = withoutDefiner(trim(code));
    return result;
}

} // namespace lockscope::sql
