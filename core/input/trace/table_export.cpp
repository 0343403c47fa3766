#include "core/input/trace/table_export.h"

#include "core/input/trace/general_log.h"
#include "core/input/trace/log_time.h"
#include "core/input/trace/slow_log.h"

namespace lockscope::trace {
namespace {

using Style = ExportLayout::Style;

/// Splits a record at commas or tabs, a line at a time, since a value can hold line breaks.
class FieldSplitter {
public:
    FieldSplitter(char separator, bool backslashes) : m_separator(separator), m_backslashes(backslashes) {}

    /// Whether the line completes the record.
    bool add(std::string_view line, Strings& fields)
    {
        if (fields.empty())
            fields.emplace_back();
        bool goesOn = false;
        for (std::size_t i = 0; i < line.size(); ++i) {
            char c = line[i];
            if (c == '\\' && m_backslashes) {
                if ((goesOn = ++i == line.size()))
                    break;
                c = line[i] == 'n' ? '\n' : line[i] == 't' ? '\t' : line[i] == 'r' ? '\r' : line[i];
            } else if (c == '"' && m_separator == ',') {
                if (!m_quoted || line.substr(i + 1, 1) != "\"") {
                    m_quoted = !m_quoted;
                    continue;
                }
                ++i;
            } else if (c == m_separator && !m_quoted && fields.size() < mostFields) {
                fields.emplace_back();
                continue;
            }
            if (fields.back().size() <= 2 * longestStatement + 4)
                fields.back() += c;
        }
        if (m_quoted || goesOn)
            appendLine(fields.back(), "");
        return !m_quoted && !goesOn;
    }

private:
    static constexpr std::size_t mostFields = 64;
    char m_separator;
    bool m_backslashes;
    bool m_quoted = false;
};

Strings betweenBorders(std::string_view row)
{
    row = trim(row);
    return mapped(split(row.substr(1, row.size() - 2), '|'), [](std::string_view each) { return std::string(each); });
}

const Strings& columnsOfLog(LogFormat format)
{
    static const Strings general{"event_time", "user_host", "thread_id", "server_id", "command_type", "argument"};
    static const Strings slow{"start_time",    "user_host", "query_time",     "lock_time", "rows_sent",
                              "rows_examined", "db",        "last_insert_id", "insert_id", "server_id",
                              "sql_text",      "thread_id", "rows_affected"};
    return format == LogFormat::General ? general : slow;
}

/// Also finds a column inside an expression, such as `CONVERT(argument USING utf8)`.
std::string logColumnIn(std::string_view heading)
{
    auto name = lower(trim(heading));
    // Azure ends each name with its type, and its exports add the time zone.
    name = name.substr(0, name.find(" ["));
    if (name.ends_with("_s") || name.ends_with("_d") || name.ends_with("_t"))
        name.resize(name.size() - 2);
    for (const auto* text : {"argument", "sql_text"})
        if (contains(name, text))
            return text;
    return name;
}

class MessageColumnParser : public LineParser {
public:
    MessageColumnParser(const Strings& columns, std::unique_ptr<LineParser> inner)
        : m_column(static_cast<std::size_t>(std::ranges::find(columns, "message") - columns.begin())),
          m_inner(std::move(inner))
    {
    }

    void line(std::string_view text) override
    {
        if (!m_splitter.add(text, m_fields))
            return;
        if (std::exchange(m_pastHeading, true) && m_column < m_fields.size())
            for (const auto each : split(m_fields[m_column], '\n'))
                m_inner->line(each);
        m_fields.clear();
    }

    void finish() override { m_inner->finish(); }

private:
    std::size_t m_column;
    std::unique_ptr<LineParser> m_inner;
    FieldSplitter m_splitter{',', false};
    Strings m_fields;
    bool m_pastHeading = false;
};

class TableExportParser : public LineParser {
public:
    TableExportParser(ExportLayout layout, const EntrySink& sink)
        : m_layout(std::move(layout)), m_sink(sink),
          m_splitter(m_layout.style == Style::Commas ? ',' : '\t', m_layout.style == Style::Tabs || !m_layout.headed)
    {
    }

    void line(std::string_view text) override
    {
        if (m_layout.style == Style::Vertical)
            addVertical(text);
        else if (m_layout.style == Style::Borders)
            addBordered(text);
        else if (m_splitter.add(text, m_fields))
            finish();
    }

    void finish() override
    {
        const bool general = m_layout.format == LogFormat::General;
        const auto began = timeOf(field(general ? "event_time" : "start_time"));
        const auto written = field(general ? "argument" : "sql_text");
        const auto text = written.starts_with("0x") ? fromHex(written.substr(2)) : std::string(written);
        auto entry = general
                         ? generalEntry(has(m_layout.columns, "command_type") ? field("command_type") : "Query", text)
                         : slowEntry(text);
        // The table names other commands without the mark that the file puts before them.
        if (!general && (text == "Quit" || text == "Init DB" || text == "Prepare" || text == "Close stmt"))
            entry = generalEntry(text, "");
        entry.connection = number("thread_id");
        entry.began = began;
        entry.cut = text.size() >= m_layout.longestText && characterCount(text) >= m_layout.longestText;
        if (!general) {
            entry.ended = began + durationOf(field("query_time"));
            entry.database = field("db");
            entry.insertId = number("insert_id");
        }
        if (began != 0)
            m_sink(entry);
        m_fields.clear();
    }

private:
    std::string_view field(std::string_view name) const
    {
        const auto at = static_cast<std::size_t>(std::ranges::find(m_layout.columns, name) - m_layout.columns.begin());
        return at < std::min(m_fields.size(), m_layout.columns.size()) ? trim(m_fields[at]) : "";
    }

    std::uint64_t number(std::string_view name) const { return toNumber<std::uint64_t>(field(name)).value_or(0); }

    void addVertical(std::string_view text)
    {
        const auto colon = text.find(':');
        const auto name = trimLeft(text.substr(0, colon));
        const auto& known = columnsOfLog(m_layout.format);
        if ((text.starts_with("*****") && contains(text, ". row ")) || contains(text, " in set (")) {
            finish();
            m_layout.columns.clear();
        } else if (colon != std::string_view::npos && has(known, name) && !has(m_layout.columns, name)) {
            m_layout.columns.emplace_back(name);
            m_fields.emplace_back(text.substr(colon + 1));
        } else if (!m_fields.empty()) {
            appendLine(m_fields.back(), text);
        }
    }

    void addBordered(std::string_view text)
    {
        if (m_row.empty() && !text.starts_with('|'))
            return;
        appendLine(m_row, text);
        if (!text.ends_with(" |"))
            return;
        m_fields = betweenBorders(std::exchange(m_row, {}));
        // Bars beyond the table's own are part of the statement.
        const auto& columns = m_layout.columns;
        const auto at = std::ranges::find(columns, m_layout.format == LogFormat::General ? "argument" : "sql_text");
        if (const auto surplus = std::ssize(m_fields) - std::ssize(columns); surplus > 0 && at != columns.end()) {
            const auto first = m_fields.begin() + (at - columns.begin());
            *first = join(Strings(first, first + surplus + 1), "|");
            m_fields.erase(first + 1, first + surplus + 1);
        }
        finish();
    }

    ExportLayout m_layout;
    const EntrySink& m_sink;
    FieldSplitter m_splitter;
    Strings m_fields;
    std::string m_row;
};

} // namespace

std::optional<ExportLayout> exportLayoutOf(std::string_view line)
{
    if (const auto label = trimLeft(line); label.starts_with("command_type: ") || label.starts_with("sql_text: "))
        return ExportLayout{label.starts_with('c') ? LogFormat::General : LogFormat::Slow, Style::Vertical};
    line = line.substr(0, 1000);
    for (const auto style : {Style::Borders, Style::Tabs, Style::Commas}) {
        Strings fields;
        if (style != Style::Borders)
            FieldSplitter(style == Style::Tabs ? '\t' : ',', true).add(line, fields);
        else if (line.starts_with("| "))
            fields = betweenBorders(line);
        if (fields.size() < 3)
            continue;
        auto names = mapped(fields, logColumnIn);
        constexpr std::size_t longestOnAzure = 2048;
        const auto longestText = has(names, "event_class") || contains(line, "sql_text_s") ? longestOnAzure : SIZE_MAX;
        // Azure's audit log has statements only.
        if (has(names, "event_class") && has(names, "event_time") && has(names, "thread_id") &&
            has(names, "sql_text")) {
            *std::ranges::find(names, "sql_text") = "argument";
            return ExportLayout{LogFormat::General, style, names, true, longestText};
        }
        if (has(names, "thread_id") && has(names, "event_time") && has(names, "command_type") && has(names, "argument"))
            return ExportLayout{LogFormat::General, style, names, true};
        if (has(names, "start_time") && has(names, "sql_text"))
            return ExportLayout{LogFormat::Slow, style, names, true, longestText};
        if (style != Style::Borders && fields.size() >= 6 && timeOf(fields[0]) != 0 && contains(fields[1], " @ ")) {
            const auto format = contains(fields[2], ":") ? LogFormat::Slow : LogFormat::General;
            return ExportLayout{format, style, columnsOfLog(format)};
        }
    }
    return std::nullopt;
}

Strings messageColumnsOf(std::string_view line)
{
    Strings fields;
    FieldSplitter(',', false).add(line.substr(0, 1000), fields);
    const auto names = mapped(fields, [](const std::string& name) { return replaceAll(lower(trim(name)), "@", ""); });
    return has(names, "message") && has(names, "timestamp") ? names : Strings();
}

std::unique_ptr<LineParser> messageColumnParser(const Strings& columns, std::unique_ptr<LineParser> inner)
{
    return std::make_unique<MessageColumnParser>(columns, std::move(inner));
}

std::unique_ptr<LineParser> tableExportParser(ExportLayout layout, const EntrySink& sink)
{
    return std::make_unique<TableExportParser>(std::move(layout), sink);
}

} // namespace lockscope::trace
