#include "core/copy/schema/pasted_text.h"

#include "core/input/report/paste.h"

namespace lockscope {
namespace {

/// Markdown's, as opposed to a name that starts with a backtick.
bool isFence(std::string_view line)
{
    return line.starts_with("```") && !contains(line.substr(std::min(line.find_first_not_of('`'), line.size())), "`");
}

/// Inside a plain string they are the author's own.
std::string withPlainQuotes(std::string_view line)
{
    std::string result;
    char open = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const auto three = line.substr(i, 3);
        const bool single = three == "\u2018" || three == "\u2019" || three == "\u2032";
        if (open == 0 && (single || three == "\u201C" || three == "\u201D" || three == "\u2033")) {
            // An empty string comes out of a blog as one closing double quote.
            const bool empty = !single && lower(result).ends_with("default ") &&
                               line.substr(i + 3, 1).find_first_not_of(", )") == std::string_view::npos;
            result += empty ? "''" : single ? "'" : "\"";
            i += 2;
            continue;
        }
        if (line[i] == '\'' || line[i] == '"' || line[i] == '`')
            open = open == 0 ? line[i] : open == line[i] ? '\0' : open;
        result += line[i];
    }
    return result;
}

/// Some clients draw the border round every line of a cell: `|       |   id int, |`.
std::string_view insideContinuedCell(std::string_view line)
{
    const auto second = line.find('|', 1);
    if (!line.starts_with('|') || second == std::string_view::npos || !trim(line.substr(1, second - 1)).empty())
        return line;
    line = trimRight(line.substr(second + 1));
    return line.substr(0, line.size() - (line.ends_with('|') ? 1 : 0));
}

} // namespace

std::string withoutDecoration(std::string_view text)
{
    std::string result;
    result.reserve(text.size());
    const bool onlyReturns = !contains(text, "\n");
    for (auto whole : split(text, onlyReturns ? '\r' : '\n')) {
        std::string plain;
        if (!std::ranges::all_of(whole, isAscii))
            whole = plain = withPlainQuotes(replaceAll(replaceAll(whole, "\u00A0", " "), "\u2502", "|"));
        whole.remove_suffix(whole.ends_with('\r') ? 1 : 0);
        auto line = trimLeft(whole);
        const auto undecorated = line.size();
        while (line.starts_with('>') || line.starts_with("-> ") || line.starts_with("mysql> "))
            line = trimLeft(line.substr(line.find('>') + 1));
        if (line.starts_with("--") || line.starts_with('#') || line.starts_with("\uFEFF--"))
            continue;
        if (line.starts_with("| ") && trimRight(line).ends_with('|') && contains(line, "CREATE ") &&
            trimRight(line.substr(0, line.rfind('|'))).ends_with('('))
            line = line.substr(0, line.rfind('|'));
        line = insideContinuedCell(line);
        // Batch mode and JSON put a whole definition on one line.
        if (contains(line, "(\\n") || (contains(line, "BEGIN\\n") && contains(line, "\tCREATE ")))
            result += paste::unescape(line);
        else
            result += isFence(line) ? ";" : line.size() == undecorated ? whole : line;
        result += '\n';
    }
    return result;
}

} // namespace lockscope
