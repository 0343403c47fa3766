#include "core/input/report/paste.h"

#include "core/input/report/encoding.h"
#include "core/input/report/scan.h"
#include "core/sql/control.h"

#include <nlohmann/json.hpp>

namespace lockscope::paste {
namespace {

bool startsLike(std::string_view text, std::string_view shape)
{
    return hasShape(text.substr(0, shape.size()), shape);
}

std::optional<unsigned> hexAt(std::string_view text, std::size_t at, std::size_t digits)
{
    if (at + digits > text.size())
        return std::nullopt;
    unsigned value = 0;
    const auto* end = text.data() + at + digits;
    return std::from_chars(text.data() + at, end, value, 16).ptr == end ? std::optional(value) : std::nullopt;
}

/// Appends a `\uXXXX` escape, or a pair of them, and gives the length that it had.
std::size_t appendUnicode(std::string& result, std::string_view escape, unsigned unit)
{
    const auto low = escape.substr(6).starts_with("\\u") ? hexAt(escape, 8, 4) : std::nullopt;
    if (unit >= 0xD800 && unit < 0xDC00 && low && *low >= 0xDC00 && *low < 0xE000) {
        appendUtf8(result, 0x10000 + ((unit - 0xD800) << 10U) + (*low - 0xDC00));
        return 12;
    }
    appendUtf8(result, unit);
    return 6;
}

/// Where the statement starts in a thread line that has it glued on.
std::size_t statementStart(std::string_view line)
{
    const auto shouted = upper(line);
    auto first = nowhere;
    for (const auto* verb : {" SELECT ", " INSERT ", " UPDATE ", " DELETE ", " REPLACE ", " CALL ", " WITH ", " ALTER ",
                             " CREATE ", " LOAD ", " LOCK TABLE", " /*"})
        first = std::min(first, shouted.find(verb));
    // `update` is also the state of a thread that inserts.
    if (first != nowhere && shouted.compare(first, 8, " UPDATE ") == 0)
        for (const std::string_view verb : {"INSERT ", "REPLACE ", "UPDATE ", "LOAD ", "/*"})
            if (shouted.compare(first + 8, verb.size(), verb) == 0)
                return first + 7;
    return first;
}

} // namespace

bool isEscapedReport(std::string_view line)
{
    return contains(line, "\\nTRANSACTION ") || contains(line, "\\n---TRANSACTION ") ||
           contains(line, "\\nTRANSACTIONS\\");
}

std::string unescape(std::string_view text)
{
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\\' || i + 1 == text.size()) {
            result += text[i];
            continue;
        }
        const char escaped = text[++i];
        if (const auto unit = escaped == 'u' ? hexAt(text, i + 1, 4) : std::nullopt) {
            i += appendUnicode(result, text.substr(i - 1), *unit) - 2;
        } else if (const auto byte = escaped == 'x' ? hexAt(text, i + 1, 2) : std::nullopt) {
            result += static_cast<char>(*byte);
            i += 2;
        } else {
            result += escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped == 'r' ? '\r' : escaped;
        }
    }
    return result;
}

std::optional<std::string> containerLogText(std::string_view line)
{
    if (!line.starts_with('{'))
        return std::nullopt;
    // The callback gets the text even from a line that is cut after it, and keeps nothing else.
    using Json = nlohmann::json;
    constexpr std::array keys{"log", "message", "MESSAGE", "@message", "textPayload"};
    auto best = keys.end();
    auto current = keys.end();
    std::optional<std::string> text;
    const auto visit = [&](int depth, Json::parse_event_t event, Json& value) {
        if (event == Json::parse_event_t::value && value.is_string() && current < best)
            std::tie(best, text) = std::pair(current, value.get<std::string>());
        current = event == Json::parse_event_t::key ? std::ranges::find(keys, value.get<std::string>()) : keys.end();
        constexpr int deepest = 8;
        return event != Json::parse_event_t::value && depth < deepest;
    };
    std::ignore = Json::parse(bestEffortUtf8(line), visit, false);
    if (text && text->ends_with('\n'))
        text->pop_back();
    return text;
}

bool isJoinedReport(std::string_view line)
{
    return contains(line, ", ACTIVE ") && (contains(line, " thread id ") && contains(line, "lock struct"));
}

std::string breakLines(std::string_view line)
{
    auto text = squeeze(line);
    for (const std::string_view start : {"*** ", "RECORD LOCKS ", "TABLE LOCK ", "Record lock, ", "mysql tables in use",
                                         "MySQL thread id", "MariaDB thread id", "LATEST DETECTED DEADLOCK",
                                         "---TRANSACTION ", "Trx read view", "TRANSACTIONS -", "FILE I/O", "----"})
        text = replaceAll(text, fmt::format(" {}", start), fmt::format("\n{}", start));
    text = replaceAll(text, ": TRANSACTION ", ":\nTRANSACTION ");
    text = replaceAll(text, "; TRANSACTION ", ";\nTRANSACTION ");
    text = replaceAll(text, "TRANSACTIONS -", "TRANSACTIONS\n-");
    std::string result;
    for (const auto part : split(text, '\n')) {
        const bool threadLine = part.starts_with("MySQL thread id") || part.starts_with("MariaDB thread id");
        const auto at = threadLine ? statementStart(part) : nowhere;
        result += at == nowhere ? fmt::format("{}\n", part)
                                : fmt::format("{}\n{}\n", part.substr(0, at), part.substr(at + 1));
    }
    return result;
}

std::string_view withoutPrefix(std::string_view line, std::string_view pattern)
{
    std::size_t at = 0;
    const auto skip = [](std::string_view text, std::size_t& position, bool (*test)(char)) {
        while (position < text.size() && test(text[position]))
            ++position;
    };
    const auto solid = trimRight(pattern);
    for (std::size_t i = 0; i < solid.size();) {
        skip(solid, i, isSpace);
        skip(line, at, isSpace);
        if (at == line.size() || (isDigit(solid[i]) ? !isDigit(line[at]) : solid[i] != line[at]))
            return line;
        if (isDigit(solid[i])) {
            skip(solid, i, isDigit);
            skip(line, at, isDigit);
        } else {
            ++i;
            ++at;
        }
    }
    for (auto padding = pattern.size() - solid.size(); padding > 0 && at < line.size() && isSpace(line[at]); --padding)
        ++at;
    return line.substr(at);
}

std::string withoutColours(std::string_view line)
{
    std::string result;
    for (auto at = line.find("\x1b["); at != nowhere; at = line.find("\x1b[")) {
        result += line.substr(0, at);
        line.remove_prefix(std::min(line.find_first_not_of("0123456789;", at + 2), line.size() - 1) + 1);
    }
    return result.append(line);
}

std::string_view withoutThreadTail(std::string_view statement)
{
    const auto end = statement.find('\n');
    const auto first = trim(statement.substr(0, end));
    const auto rest = end == nowhere ? "" : statement.substr(end + 1);
    const bool opensStatement = sql::startsStatement(first) ||
                                sql::opensWith(first, {"SELECT", "INSERT", "DELETE", "REPLACE", "WITH", "BEGIN", "IF"});
    return !opensStatement && sql::startsStatement(rest) ? rest : statement;
}

std::string timeIn(std::string_view line)
{
    std::string found;
    for (std::size_t i = 0; i + 14 <= line.size() && i < 200; ++i) {
        if (!isDigit(line[i]) || (i > 0 && isDigit(line[i - 1])))
            continue;
        const auto rest = line.substr(i);
        const bool iso = startsLike(rest, "0000-00-00");
        if (!iso && !startsLike(rest, "000000 "))
            continue;
        const auto clock = trimLeft(rest.substr(iso ? 11 : 7));
        const bool padded = startsLike(clock, "00:00:00");
        if (!padded && !startsLike(clock, "0:00:00"))
            continue;
        found = iso ? std::string(rest.substr(0, 10))
                    : fmt::format("20{}-{}-{}", rest.substr(0, 2), rest.substr(2, 2), rest.substr(4, 2));
        found.append(padded ? " " : " 0").append(clock.substr(0, padded ? 8 : 7));
        i += 13;
    }
    return found;
}

} // namespace lockscope::paste
