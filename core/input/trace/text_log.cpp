#include "core/input/trace/text_log.h"

#include "core/input/report/paste.h"
#include "core/input/trace/general_log.h"
#include "core/input/trace/slow_log.h"
#include "core/sql/script.h"

namespace lockscope::trace {
namespace {

/// Room for the longest statement in hex, or escaped.
constexpr std::size_t longestLine = 4 * longestStatement;
constexpr std::size_t longestPrefix = 200;

std::optional<std::string> messageInJson(std::string_view line)
{
    line.remove_prefix(std::min(line.find_first_not_of(" \t,[]"), line.size()));
    // An indented document has each field on a line of its own.
    return line.starts_with('"') ? paste::containerLogText(fmt::format("{{{}", line)) : paste::containerLogText(line);
}

/// A journal's lines start with the month, which is not the same in all of them.
bool startsWithMonth(std::string_view line)
{
    return line.size() > 5 && std::ranges::all_of(line.substr(0, 3), isLetter) && line[3] == ' ' && isDigit(line[5]);
}

/// Without a terminal's colours and a web page's no-break spaces.
std::string asTyped(std::string_view line)
{
    return sql::withPlainSpaces(paste::withoutColours(line));
}

class LineCollector : public LineParser {
public:
    explicit LineCollector(std::string& text) : m_text(text) {}
    void line(std::string_view text) override { m_text.append(text) += '\n'; }
    void finish() override {}

private:
    std::string& m_text;
};

std::optional<TextLayout> layoutOfLine(std::string_view line)
{
    if (const auto table = exportLayoutOf(line))
        return TextLayout{.format = table->format, .table = table};
    const auto text = replaceAll(line.substr(0, 2 * longestPrefix), "#011", "\t");
    for (std::size_t at = 0; at < std::min(text.size(), longestPrefix); ++at) {
        if (at > 0 && !isSpace(text[at - 1]))
            continue;
        const auto rest = std::string_view(text).substr(at);
        if (rest.starts_with(slowEntryMark) || rest.starts_with("# Time: "))
            return TextLayout{.format = LogFormat::Slow, .prefix = text.substr(0, at)};
        if (opensGeneralEntry(rest, at > 0))
            return TextLayout{.format = LogFormat::General, .prefix = text.substr(0, at)};
        if (rest.starts_with('#') && contains(rest, " server id ") && contains(rest, " end_log_pos "))
            return TextLayout{.format = LogFormat::Binary, .prefix = text.substr(0, at)};
    }
    return std::nullopt;
}

} // namespace

std::optional<TextLayout> textLayoutOf(std::string_view start)
{
    const char lineEnd = contains(start, "\n") ? '\n' : '\r';
    if (const auto columns = messageColumnsOf(start.substr(0, start.find(lineEnd))); !columns.empty()) {
        std::string messages;
        const auto parser = messageColumnParser(columns, std::make_unique<LineCollector>(messages));
        for (const auto line : split(start, lineEnd))
            parser->line(trimRight(line));
        auto layout = messageColumnsOf(split(messages, '\n').front()).empty() ? textLayoutOf(messages) : std::nullopt;
        if (layout)
            layout->csvColumns = columns;
        return layout;
    }
    for (const auto line : split(start, lineEnd)) {
        const auto message = messageInJson(line);
        for (const auto inner : split(message ? std::string_view(*message) : line, '\n')) {
            auto layout = layoutOfLine(trimRight(asTyped(inner)));
            if (layout && (layout->format != LogFormat::Slow || layout->table || contains(start, slowEntryMark))) {
                layout->inJson = message.has_value();
                layout->joinedRecords =
                    message && (contains(line, "}, {\"") || contains(line, "},{\"")) && !contains(trim(start), "\n");
                layout->lineEnd = layout->joinedRecords ? '\n' : lineEnd;
                return layout;
            }
        }
    }
    return std::nullopt;
}

void TextLogReader::feed(std::string_view piece)
{
    if (!m_layout.joinedRecords)
        return feedLines(piece);
    std::string lines;
    for (const char c : piece) {
        m_inString ^= !std::exchange(m_escaped, !m_escaped && c == '\\') && c == '"';
        lines += c;
        if (c == '}' && !m_inString)
            lines += '\n';
    }
    feedLines(lines);
}

void TextLogReader::feedLines(std::string_view piece)
{
    const auto keep = [this](std::string_view part) {
        m_partialLine.append(part.substr(0, longestLine - m_partialLine.size()));
    };
    for (auto end = piece.find(m_layout.lineEnd); end != std::string_view::npos; end = piece.find(m_layout.lineEnd)) {
        if (m_partialLine.empty()) {
            unwrap(piece.substr(0, end));
        } else {
            keep(piece.substr(0, end));
            unwrap(std::exchange(m_partialLine, {}));
        }
        piece.remove_prefix(end + 1);
    }
    keep(piece);
}

void TextLogReader::finish()
{
    if (!m_partialLine.empty())
        unwrap(std::exchange(m_partialLine, {}));
    if (!m_partialMessage.empty())
        pass(std::exchange(m_partialMessage, {}));
    m_parser->finish();
}

void TextLogReader::unwrap(std::string_view line)
{
    if (!m_layout.inJson)
        return pass(line);
    const auto message = messageInJson(line);
    if (!message)
        return;
    m_partialMessage.append(*message, 0, longestLine - m_partialMessage.size());
    // Docker cuts a long line into several records, and only the last ends in a line break.
    if (line.starts_with("{\"log\":") && !contains(line, "\\n\""))
        return;
    for (const auto inner : split(m_partialMessage, '\n'))
        pass(inner);
    m_partialMessage.clear();
}

void TextLogReader::pass(std::string_view line)
{
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    std::string plain;
    if (contains(line, "\x1b[") || contains(line, "\u00A0"))
        line = plain = asTyped(line);
    if (m_layout.prefix.empty())
        return m_parser->line(line);
    const std::size_t month = startsWithMonth(m_layout.prefix) && startsWithMonth(line) ? 3 : 0;
    const auto rest = paste::withoutPrefix(line.substr(month), std::string_view(m_layout.prefix).substr(month));
    m_parser->line(replaceAll(rest.size() + month == line.size() ? line : rest, "#011", "\t"));
}

} // namespace lockscope::trace
