#include "core/input/trace/slow_log.h"

#include "core/input/trace/general_log.h"
#include "core/input/trace/log_time.h"
#include "core/sql/control.h"
#include "core/sql/statement.h"

namespace lockscope::trace {
namespace {

constexpr std::string_view commandMark = "# administrator command: ";

/// The word after a label such as `Rows_sent: `; empty without that label.
std::string_view labelled(std::string_view header, std::string_view label)
{
    const auto at = header.find(label);
    if (at == std::string_view::npos)
        return {};
    const auto rest = trimLeft(header.substr(at + label.size()));
    return rest.substr(0, rest.find_first_of(" \n,;"));
}

std::uint64_t labelledNumber(std::string_view header, std::string_view label)
{
    return toNumber<std::uint64_t>(labelled(header, label)).value_or(0);
}

class SlowLogParser : public LineParser {
public:
    explicit SlowLogParser(const EntrySink& sink) : m_sink(sink) {}

    void line(std::string_view text) override
    {
        auto time = text.starts_with("# Time: ") ? text.substr(8) : "";
        if (const auto ended = takeTime(time); ended != 0) {
            finish();
            m_ended = ended;
        } else if (text.starts_with(slowEntryMark)) {
            finish();
            m_header = text;
        } else if (const auto version = versionInBanner(text); !version.empty()) {
            finish();
            m_database.clear();
            m_sink({.command = Command::Reopened, .text = version});
        } else if (!m_header.empty()) {
            addToEntry(text);
        }
    }

    void finish() override
    {
        auto text = trim(m_statement);
        text.remove_suffix(text.ends_with(';') ? 1 : 0);
        if (!text.empty())
            m_sink(described(slowEntry(text)));
        m_header.clear();
        m_statement.clear();
        m_stamped = false;
    }

private:
    void addToEntry(std::string_view text)
    {
        const bool inHeader = !m_stamped && m_statement.empty();
        if (inHeader && text.starts_with('#') && !text.starts_with(commandMark)) {
            appendLine(m_header, text);
        } else if (inHeader && text.starts_with("use ")) {
            // Written only when it differs from that of the entry before, whichever connection that was.
            m_database = sql::analyze(text).object();
        } else if (inHeader && text.starts_with("SET ") && contains(text, "timestamp=")) {
            appendLine(m_header, replaceAll(text, ",", " "));
            m_stamped = true;
        } else {
            appendLine(m_statement, text);
        }
    }

    Entry described(Entry entry) const
    {
        const std::string_view header = m_header;
        const auto user = header.substr(slowEntryMark.size());
        entry.user = user.substr(0, user.find('['));
        entry.database = m_database;
        entry.connection = std::max(labelledNumber(header, " Id:"), labelledNumber(header, "Thread_id:"));
        entry.ended =
            m_ended != 0 ? m_ended : toNumber<std::uint32_t>(labelled(header, "timestamp=")).value_or(0) * oneSecond;
        entry.began = std::max<Microseconds>(entry.ended - durationOf(labelled(header, "Query_time:")), 0);
        entry.insertId = labelledNumber(header, " insert_id=");
        entry.error =
            static_cast<int>(std::max(labelledNumber(header, " Errno:"), labelledNumber(header, "Last_errno:")));
        const auto sent = labelledNumber(header, "Rows_sent:");
        if (sent > 0 || contains(header, "Rows_affected:") || sql::opensWith(entry.text, {"SELECT"}))
            entry.rows = sent + labelledNumber(header, "Rows_affected:");
        return entry;
    }

    const EntrySink& m_sink;
    Microseconds m_ended = 0;
    std::string m_database;
    std::string m_header;
    std::string m_statement;
    bool m_stamped = false;
};

} // namespace

std::unique_ptr<LineParser> slowLogParser(const EntrySink& sink)
{
    return std::make_unique<SlowLogParser>(sink);
}

Entry slowEntry(std::string_view text)
{
    if (!text.starts_with(commandMark))
        return {.command = Command::Query, .text = text};
    const auto entry = generalEntry(text.substr(commandMark.size()), "");
    return entry.command == Command::Quit || entry.command == Command::Connect ? entry : Entry{};
}

} // namespace lockscope::trace
