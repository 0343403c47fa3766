#pragma once

#include "core/input/trace/trace.h"

namespace lockscope::trace {

enum class Command {
    Query,
    Execute,     ///< A prepared statement, with its values.
    Connect,     ///< Also what resets a connection, as changing its user does.
    UseDatabase, ///< In `database`.
    Quit,
    Reopened, ///< The server opened its log: on starting, but also on rotating it. `text` is the server's version.
    Other
};

/// One record of a query log, in any format. Its views last only for the call that passes it on.
struct Entry {
    Command command = Command::Other;
    std::uint64_t connection = 0;
    std::string_view text;
    std::string_view user;     ///< Empty when the record does not tell.
    std::string_view database; ///< Likewise.
    Microseconds began = 0;
    Microseconds ended = 0;
    std::optional<std::uint64_t> rows;
    std::uint64_t insertId = 0;
    int error = 0;
    Basis basis = Basis::Seen;
    bool cut = false; ///< The log keeps only the start of its text.
};

using EntrySink = std::function<void(const Entry&)>;

/// Turns the lines of one log into entries.
class LineParser {
public:
    virtual ~LineParser() = default;
    virtual void line(std::string_view text) = 0;
    virtual void finish() = 0;
};

/// Adds a line to a statement, up to one byte more than is kept, so that the cut can be told.
inline void appendLine(std::string& statement, std::string_view line)
{
    if (statement.size() <= longestStatement)
        statement.append(1, '\n').append(line.substr(0, longestStatement));
}

/// The version in the line that a server writes on opening a log; empty for any other line.
inline std::string_view versionInBanner(std::string_view line)
{
    constexpr std::string_view label = ", Version: ";
    const auto at = line.ends_with("started with:") ? line.find(label) : std::string_view::npos;
    return at == std::string_view::npos ? "" : line.substr(at + label.size());
}

/// Whether it is one of the two lines that follow that one.
inline bool followsBanner(std::string_view line)
{
    return line.starts_with("Tcp port: ") || line.starts_with("TCP Port: ") ||
           (line.starts_with("Time") && line.ends_with("Argument"));
}

} // namespace lockscope::trace
