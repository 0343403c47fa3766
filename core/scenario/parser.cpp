#include "core/base/model/recording.h"
#include "core/scenario/scenario.h"
#include "core/sql/lexer.h"
#include "core/sql/script.h"
#include "core/sql/statement.h"

#include <set>

namespace lockscope {
namespace {

using sql::Token;
using sql::TokenKind;

std::string_view commentText(std::string_view comment)
{
    if (comment.starts_with("/*"))
        return trim(comment.substr(2, comment.size() - std::min<std::size_t>(4, comment.size())));
    return trim(comment.substr(comment.starts_with('#') ? 1 : 2));
}

/// `setup`, `steps` or `checks` when the line is such a heading; otherwise empty.
std::string sectionOf(std::string_view line)
{
    line = trim(line);
    if (!line.starts_with("--") || line.size() > 40)
        return {};
    auto name = lower(trim(line.substr(2)));
    if (name.ends_with(':'))
        name.pop_back();
    return name == "setup" || name == "steps" || name == "checks" ? name : "";
}

void appendLine(std::string& text, std::string_view line)
{
    text.append(text.empty() ? "" : "\n").append(line);
}

/// Any other text after `server:` is part of the description, as it was before that line had a meaning.
bool namesServer(std::string_view text)
{
    const auto words = lower(squeeze(text));
    const auto family = words.substr(0, words.find_first_of(" -"));
    return (family == "mysql" || family == "mariadb") &&
           words.find_first_not_of("0123456789.", family.size() + 1) == std::string::npos;
}

class ScenarioParser {
public:
    explicit ScenarioParser(std::string_view text) : m_text(text)
    {
        for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
            m_lineStarts.push_back(at + 1);
    }

    Scenario run()
    {
        const auto sections = findSections();
        for (std::size_t i = 0; i + 1 < sections.size(); ++i) {
            const auto& section = sections[i];
            m_visible = m_text.substr(0, sections[i + 1].start);
            m_at = section.body;
            if (section.name.empty())
                readHeader();
            else if (section.name == "setup")
                readSetup();
            else if (section.name == "steps")
                readSteps();
            else
                readChecks();
        }
        if (m_scenario.steps.empty())
            fail(m_text.size(),
                 say("there are no steps. Add a line `-- steps`, and below it steps such as `A: BEGIN;`."));
        return std::move(m_scenario);
    }

private:
    struct Section {
        std::string name;
        std::size_t start = 0;
        std::size_t body = 0;
    };

    int lineAt(std::size_t offset) const
    {
        return static_cast<int>(std::ranges::upper_bound(m_lineStarts, offset) - m_lineStarts.begin());
    }
    std::size_t lineStart(std::size_t offset) const
    {
        return m_lineStarts[static_cast<std::size_t>(lineAt(offset)) - 1];
    }
    bool startsLine(std::size_t offset) const
    {
        return trimRight(m_text.substr(lineStart(offset), offset - lineStart(offset))).empty();
    }

    [[noreturn]] void fail(std::size_t offset, const std::string& problem) const
    {
        const auto before = m_text.substr(lineStart(offset), offset - lineStart(offset));
        throw ScenarioError(lineAt(offset), static_cast<int>(characterCount(before)) + 1, problem);
    }

    std::vector<Section> findSections() const
    {
        std::vector<Section> sections{{}};
        for (auto token = sql::tokenAt(m_text, 0); token.kind != TokenKind::End;) {
            auto next = token.end();
            // The name of a check is prose, in which an apostrophe opens no string.
            const bool inChecks = sections.back().name == "checks";
            if (token.unclosed && !inChecks)
                fail(token.offset, say("this quote or comment is never closed."));
            if (token.text.starts_with('-') && startsLine(token.offset)) {
                const auto end = std::min(m_text.find('\n', token.offset), m_text.size());
                if (const auto name = sectionOf(m_text.substr(token.offset, end - token.offset)); !name.empty()) {
                    if (findIf(sections, [&](const Section& each) { return each.name == name; }))
                        fail(token.offset, say("there is a second `-- {}` section.", name));
                    sections.push_back({name, token.offset, end});
                    next = end;
                }
            }
            token = sql::tokenAt(m_text, next);
        }
        sections.push_back({"", m_text.size()});
        return sections;
    }

    Token peek() const { return sql::tokenAt(m_visible, m_at); }
    Token take()
    {
        const auto token = peek();
        m_at = token.end();
        return token;
    }

    void readHeader()
    {
        for (auto token = take(); token.kind != TokenKind::End; token = take()) {
            if (token.kind != TokenKind::Comment)
                fail(token.offset, say("this stands outside any section. Put `-- setup` above the tables, and `-- "
                                       "steps` above the steps."));
            const auto text = commentText(token.text);
            if (sameName(text.substr(0, 6), "title:"))
                m_scenario.title = trim(text.substr(6));
            else if (sameName(text.substr(0, 7), "format:"))
                checkFormat(token, trim(text.substr(7)));
            else if (sameName(text.substr(0, 7), "server:") && namesServer(text.substr(7)))
                m_scenario.server = lower(squeeze(text.substr(7)));
            else
                appendLine(m_scenario.description, text);
        }
    }

    void checkFormat(const Token& token, std::string_view text) const
    {
        const auto version = toNumber<int>(text);
        if (!version || *version < 1)
            fail(token.offset, say("the format has to be a number, such as `-- format: 1`."));
        if (*version > scenarioFormat)
            fail(token.offset,
                 say("this scenario has format {}, and this LockScope reads up to format {}. Use a newer LockScope.",
                     *version, scenarioFormat));
    }

    void readSetup()
    {
        for (auto& piece : sql::splitScript(m_visible.substr(m_at)))
            m_scenario.setup.push_back({std::move(piece.text), lineAt(m_at + piece.offset)});
    }

    /// Comments on lines of their own. One that follows a statement on its line belongs to that statement.
    Step readNote()
    {
        Step step;
        while (peek().kind == TokenKind::Comment) {
            const auto comment = take();
            const auto text = commentText(comment.text);
            const auto head = lower(text.substr(0, text.find(':')));
            const bool expects = contains(text, ":") && (head == "expect" || head.starts_with("expect on "));
            if (expects && !startsLine(comment.offset))
                fail(comment.offset, say("an `-- expect:` line stands above its step, on a line of its own."));
            if (expects)
                step.expectations.push_back(readExpectation(comment, head));
            else if (startsLine(comment.offset))
                appendLine(step.note, text);
        }
        if (!step.expectations.empty() && peek().kind == TokenKind::End)
            fail(m_at, say("this `-- expect:` line has no step below it."));
        return step;
    }

    Expectation readExpectation(const Token& comment, std::string_view head) const
    {
        const auto text = commentText(comment.text);
        Expectation expected{.servers =
                                 squeeze(replaceAll(head.substr(std::min<std::size_t>(head.size(), 10)), ",", " ")),
                             .text = squeeze(text)};
        for (const auto part : split(text.substr(head.size() + 1), ',')) {
            const auto item = lower(squeeze(part));
            const auto words = split(item, ' ');
            if (item == "runs" || item == "waits")
                expected.waits = item == "waits";
            else if (item == "skipped")
                expected.skipped = true;
            else if (item == "ok" || item == "deadlock" || item == "timeout")
                expected.error = item == "ok" ? 0 : item == "deadlock" ? deadlockError : lockTimeoutError;
            else if (words.size() == 2 && words[0] == "error" && toNumber<int>(words[1]))
                expected.error = toNumber<int>(words[1]);
            else if (words.size() == 2 && (words[1] == "row" || words[1] == "rows") &&
                     toNumber<std::uint64_t>(words[0]))
                expected.rows = toNumber<std::uint64_t>(words[0]);
            else
                fail(comment.offset, say("a step cannot expect '{}'. It can expect: runs, waits, skipped, ok, "
                                         "deadlock, timeout, error N, N rows.",
                                         item));
        }
        return expected;
    }

    void readSteps()
    {
        for (auto step = readNote(); peek().kind != TokenKind::End; step = readNote()) {
            const auto name = take();
            if (!name.isName() && name.kind != TokenKind::Number)
                fail(name.offset, say("a step starts with its session's name, as in `A: BEGIN;`."));
            step.session = name.value();
            step.line = lineAt(name.offset);
            if (step.session.empty())
                fail(name.offset, say("a session's name cannot be empty."));
            if (peek().is("resume"))
                readResume(step);
            else
                readStatementStep(step);
            m_scenario.steps.push_back(std::move(step));
        }
    }

    void readResume(const Step& step)
    {
        const auto keyword = take();
        if (const auto end = take(); !end.is(";") && end.kind != TokenKind::End)
            fail(keyword.end(), say("a `;` is missing after `resume`."));
        if (m_pausing.erase(step.session) == 0)
            fail(keyword.offset, say("session {} has no `pause at` step to resume.", step.session));
    }

    void readStatementStep(Step& step)
    {
        if (peek().is("if"))
            step.condition = readCondition();
        if (peek().is("pause")) {
            if (!m_pausing.insert(step.session).second)
                fail(peek().offset, say("session {0} pauses again before `{0} resume;`.", step.session));
            step.pause = readPause();
        }
        if (const auto colon = take(); !colon.is(":"))
            fail(colon.offset,
                 say("expected `:`, `if`, `pause at` or `resume` after the session's name, as in `A: BEGIN;`."));
        step.sql = readSql();
    }

    std::string readCondition()
    {
        const auto keyword = take();
        auto end = keyword.end();
        for (auto token = peek();
             !token.is(":") && !(token.is("pause") && sql::tokenAt(m_visible, token.end()).isAny({"at", "before"}));
             token = peek()) {
            if (token.kind == TokenKind::End || token.is(";"))
                fail(keyword.offset, say("this `if` has no `:` before its statement."));
            end = take().kind == TokenKind::Comment ? end : token.end();
        }
        if (end == keyword.end())
            fail(keyword.offset, say("this `if` has no condition."));
        return std::string(trim(m_text.substr(keyword.end(), end - keyword.end())));
    }

    PausePoint readCountedPause()
    {
        const auto word = take();
        const auto number = toNumber<int>(take().text).value_or(0);
        for (const auto what : {Counted::Rows, Counted::Writes, Counted::Statements})
            if (word.is(countedName(what)) && number > 0)
                return PausePoint::before(what, number);
        fail(word.offset,
             say("this breakpoint is written `pause before row N`, `write N` or `statement N`, counted from 1."));
    }

    PausePoint readPause()
    {
        const auto expect = [this](std::string_view symbol) {
            const auto token = take();
            if (symbol.empty() ? !token.isName() : !token.is(symbol))
                fail(token.offset, say("a breakpoint is written `pause at TABLE.INDEX (KEY)`."));
            return token.value();
        };
        expect("pause");
        if (peek().is("before")) {
            take();
            return readCountedPause();
        }
        expect("at");
        PausePoint pause{.table = expect("")};
        expect(".");
        pause.index = expect("");
        expect("(");
        const auto start = m_at;
        for (int depth = 1; depth > 0;) {
            const auto token = take();
            if (token.kind == TokenKind::End || token.is(";"))
                fail(start - 1, say("this bracket is never closed."));
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        }
        pause.key = sql::splitList(m_text.substr(start, m_at - 1 - start));
        if (pause.key.empty())
            fail(start, say("the breakpoint needs the key of a record."));
        return pause;
    }

    std::string readSql()
    {
        const auto start = peek().offset;
        auto piece = sql::readStatement(m_visible, start, ";");
        if (piece.unclosedAt)
            fail(*piece.unclosedAt, say("this quote or comment is never closed."));
        const auto tokens = sql::tokenize(piece.text);
        if (tokens.empty())
            fail(start, say("a statement is missing here."));
        // A colon has no place in a step's SQL, so it belongs to the next step's head.
        for (std::size_t i = 1; i < tokens.size(); ++i) {
            if (!tokens[i].is(":") &&
                !(tokens[i].is("resume") && i + 1 == tokens.size() && i > 1 &&
                  startsLine(start + tokens[i - 1].offset) && m_pausing.contains(tokens[i - 1].value())))
                continue;
            auto last = i - 1;
            while (last > 0 && lineAt(start + tokens[last].offset) == lineAt(start + tokens[i].offset))
                --last;
            fail(start + tokens[last].end(), say("a `;` is missing at the end of this statement."));
        }
        m_at = piece.next;
        return std::move(piece.text);
    }

    void readChecks()
    {
        for (readNote(); peek().kind != TokenKind::End; readNote()) {
            const auto first = peek();
            const bool quoted = first.kind == TokenKind::QuotedName && sql::tokenAt(m_visible, first.end()).is(":");
            const auto colon = m_visible.find_first_of(":\n", quoted ? first.end() : first.offset);
            if (colon == std::string_view::npos || m_visible[colon] != ':' || colon == first.offset)
                fail(first.offset, say("a check is written `its name: SELECT ...;`."));
            m_at = colon + 1;
            auto name = quoted ? first.value() : std::string(trim(m_text.substr(first.offset, colon - first.offset)));
            m_scenario.checks.push_back({std::move(name), readSql(), lineAt(first.offset)});
        }
    }

    std::string_view m_text;
    std::string_view m_visible; ///< The text up to the end of the current section.
    std::size_t m_at = 0;
    std::vector<std::size_t> m_lineStarts{0};
    std::set<std::string> m_pausing;
    Scenario m_scenario;
};

} // namespace

bool looksLikeScenario(std::string_view text)
{
    return std::ranges::any_of(split(text, '\n'), [](std::string_view line) { return !sectionOf(line).empty(); });
}

Scenario parseScenario(std::string_view text)
{
    if (text.starts_with("\uFEFF"))
        text.remove_prefix(3);
    const auto unixText = replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
    return ScenarioParser(sql::withPlainSpaces(unixText)).run();
}

} // namespace lockscope
