#include "core/input/trace/general_log.h"

#include "core/input/trace/log_time.h"
#include "core/sql/script.h"

#include <array>

namespace lockscope::trace {
namespace {

/// The frequent ones first, and a name before any shorter one that it starts with.
constexpr auto commandNames = std::to_array<std::string_view>({"Query",
                                                               "Execute",
                                                               "Prepare",
                                                               "Close stmt",
                                                               "Reset stmt",
                                                               "Quit",
                                                               "Connect Out",
                                                               "Connect",
                                                               "Init DB",
                                                               "Change user",
                                                               "Ping",
                                                               "Statistics",
                                                               "Reset Connection",
                                                               "Reset_connection",
                                                               "Field List",
                                                               "Long Data",
                                                               "Fetch",
                                                               "Set option",
                                                               "Refresh",
                                                               "Binlog Dump GTID",
                                                               "Binlog Dump",
                                                               "Register Slave",
                                                               "Register Replica",
                                                               "Shutdown",
                                                               "Processlist",
                                                               "Kill",
                                                               "Debug",
                                                               "Create DB",
                                                               "Drop DB",
                                                               "Bulk_execute",
                                                               "Sleep",
                                                               "Daemon",
                                                               "Error",
                                                               "Table Dump",
                                                               "Delayed insert"});

struct EntryStart {
    Microseconds time = 0;
    std::uint64_t connection = 0;
    std::string_view command; ///< Empty when the line opens no entry.
    std::string_view argument;
};

EntryStart entryStart(std::string_view line)
{
    EntryStart start{takeTime(line)};
    auto rest = trimLeft(line);
    // Cloud SQL adds the account, and the server's id: `app[app] @ [10.0.0.5] 1437 1709744194 Query`.
    const auto account =
        start.time == 0 || rest.empty() || isDigit(rest[0]) ? std::string_view::npos : rest.substr(0, 200).find("] @ ");
    if (account != std::string_view::npos)
        rest = trimLeft(rest.substr(std::min(rest.find(']', account + 1), rest.size() - 1) + 1));
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), start.connection);
    line = rest.substr(static_cast<std::size_t>(end - rest.data()));
    if (error != std::errc() || !line.starts_with(' '))
        return start;
    line.remove_prefix(
        account == std::string_view::npos ? 1 : std::min(line.find_first_not_of(" 0123456789"), line.size()));
    for (const auto name : commandNames) {
        if (line.starts_with(name) && (line.size() == name.size() || isSpace(line[name.size()]))) {
            start.command = name;
            start.argument = trimLeft(line.substr(name.size()));
            break;
        }
    }
    return start;
}

/// Nothing unless a web page or a chat tool has put no-break spaces into the line's start.
std::optional<std::string> withPlainHead(std::string_view line)
{
    constexpr std::size_t longestHead = 48;
    return contains(line.substr(0, longestHead), "\u00A0") ? std::optional(sql::withPlainSpaces(line)) : std::nullopt;
}

/// A container writes its error log to the same stream.
bool isErrorLogLine(std::string_view line)
{
    if (takeTime(line) == 0)
        return false;
    const auto level = line.find_first_not_of(" 0123456789");
    return level != std::string_view::npos && line[level] == '[';
}

class GeneralLogParser : public LineParser {
public:
    explicit GeneralLogParser(const EntrySink& sink) : m_sink(sink) {}

    void line(std::string_view text) override
    {
        const auto plain = withPlainHead(text);
        if (const auto start = entryStart(plain ? std::string_view(*plain) : text); !start.command.empty()) {
            finish();
            m_time = start.time != 0 ? start.time : m_time;
            m_connection = start.connection;
            m_command = start.command;
            m_argument = start.argument.substr(0, longestStatement + 1);
        } else if (const auto version = versionInBanner(text); !version.empty()) {
            finish();
            m_sink({.command = Command::Reopened, .text = version});
        } else if (start.time != 0 && isErrorLogLine(text)) {
            finish();
        } else if (!m_command.empty()) {
            appendLine(m_argument, text);
        }
    }

    void finish() override
    {
        if (m_command.empty())
            return;
        auto entry = generalEntry(std::exchange(m_command, {}), m_argument);
        entry.connection = m_connection;
        entry.began = m_time;
        m_sink(entry);
    }

private:
    const EntrySink& m_sink;
    Microseconds m_time = 0;
    std::uint64_t m_connection = 0;
    std::string_view m_command;
    std::string m_argument;
};

} // namespace

std::unique_ptr<LineParser> generalLogParser(const EntrySink& sink)
{
    return std::make_unique<GeneralLogParser>(sink);
}

bool opensGeneralEntry(std::string_view line, bool needsTime)
{
    const auto plain = withPlainHead(line);
    const auto start = entryStart(plain ? std::string_view(*plain) : line);
    return !start.command.empty() && (start.time != 0 || (!needsTime && line.starts_with("\t\t")));
}

Entry generalEntry(std::string_view command, std::string_view argument)
{
    if (command == "Query" || command == "Execute")
        return {.command = command == "Query" ? Command::Query : Command::Execute, .text = argument};
    if (command == "Quit")
        return {.command = Command::Quit};
    if (command == "Init DB")
        return {.command = Command::UseDatabase, .database = trim(argument)};
    if (command != "Connect" && command != "Change user" && !sameName(command, "Reset Connection") &&
        command != "Reset_connection")
        return {};
    // `user@host on database using TCP/IP`
    const auto on = argument.find(" on ");
    const auto database = on == std::string_view::npos ? "" : argument.substr(on + 3);
    return {.command = Command::Connect,
            .user = argument.substr(0, argument.find('@')),
            .database = trim(database.substr(0, database.rfind(" using ")))};
}

} // namespace lockscope::trace
