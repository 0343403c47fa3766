#include "core/input/trace/binary_events.h"
#include "core/input/trace/binary_log.h"
#include "core/input/trace/log_time.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

#include <QByteArray>

namespace lockscope::trace {
namespace {

constexpr std::string_view printedDelimiter = "/*!*/;";
constexpr std::size_t mostPrintedColumns = 4096;

/// `-5 (4294967291)` gives both readings of an integer. A string has `\xNN` for what it cannot show.
std::string printedLiteral(std::string_view value, const Column* column)
{
    if (const auto comment = value.rfind(" /* "); value.ends_with("*/") && comment != std::string_view::npos)
        value = trim(value.substr(0, comment));
    if (value.size() >= 2 && value.starts_with('\'')) {
        std::string bytes;
        for (std::size_t i = 1; i + 1 < value.size(); ++i) {
            const bool escaped = value.substr(i).starts_with("\\x") && i + 4 < value.size();
            bytes += escaped ? fromHex(value.substr(i + 2, 2)) : std::string(1, value[i]);
            i += escaped ? 3 : 0;
        }
        if (column && column->declaration == "json")
            return "'{}'";
        return literalOfBytes(column && column->type == ColumnType::Date ? replaceAll(bytes, ":", "-") : bytes);
    }
    if (const auto second = value.find(" ("); second != std::string_view::npos && value.ends_with(')'))
        return std::string(column && column->isUnsigned ? value.substr(second + 2, value.size() - second - 3)
                                                        : value.substr(0, second));
    const bool epoch = column && column->type == ColumnType::Timestamp && value != "NULL";
    return epoch ? fmt::format("FROM_UNIXTIME({})", value) : std::string(value);
}

class PrintedLogParser : public LineParser {
public:
    PrintedLogParser(const EntrySink& sink, const Catalog* catalog)
        : m_sink(sink), m_writer(sink, catalog), m_events(m_writer, m_ignore)
    {
    }

    void line(std::string_view text) override
    {
        if (m_inBase64)
            addBase64(text);
        else if (!m_statement.empty() || (!text.starts_with('#') && !text.empty()))
            addCode(text);
        else if (text.starts_with("###"))
            addRowLine(trim(text.substr(3)));
        else if (contains(text, " end_log_pos "))
            openEvent(text);
        else if (text.starts_with("#Q> "))
            appendLine(m_annotation, text.substr(4));
        else if (m_inAnnotation && text.starts_with("# ") && !text.starts_with("# at "))
            appendLine(m_annotation, text.substr(2));
    }

    void finish() override
    {
        endRow();
        m_writer.endStatement();
    }

private:
    void openEvent(std::string_view header)
    {
        endRow();
        if (std::exchange(m_endsStatement, contains(header, "STMT_END_F")))
            m_writer.endStatement();
        if (!m_annotation.empty())
            m_writer.annotate(trim(std::exchange(m_annotation, {})));
        m_time = timeOf(header.substr(1));
        m_writer.setTime(m_time);
        m_events.setChecksummed(contains(header, " CRC32 "));
        m_inAnnotation = contains(header, "Rows_query");
        m_connection.reset();
        const auto after = [&](std::string_view label) {
            const auto at = header.find(label);
            return at == std::string_view::npos ? "" : header.substr(at + label.size());
        };
        if (const auto thread = after("thread_id="); contains(header, "Query") && !thread.empty())
            m_connection = toNumber<std::uint64_t>(thread.substr(0, thread.find_first_not_of("0123456789")));
        else if (const auto table = sql::namesIn(after("Table_map: ")); table.size() > 1)
            m_writer.mapTable(table[1]);
        else if (const auto version = after(", server v "); !version.empty())
            m_sink({.command = Command::Reopened, .text = version});
        else if (contains(header, "Xid = ") || contains(header, "XA PREPARE") || contains(header, "XID = "))
            m_writer.commit();
        else if (!after("\tGTID ").empty() && contains(header, " trans"))
            m_writer.beginAnonymously();
    }

    void addCode(std::string_view text)
    {
        if (m_statement.empty() && text == "BINLOG '") {
            m_inBase64 = true;
            return;
        }
        if (m_statement.empty() && (text.starts_with("DELIMITER ") || (text.starts_with("/*!") && text.ends_with(';'))))
            return;
        const bool ends = text.ends_with(printedDelimiter);
        appendLine(m_statement, text.substr(0, text.size() - (ends ? printedDelimiter.size() : 0)));
        if (!ends)
            return;
        const auto statement = std::exchange(m_statement, {});
        const auto code = trim(statement);
        if (code.starts_with("use "))
            m_database = sql::analyze(code).object();
        else if (code.starts_with("SET INSERT_ID="))
            m_writer.setInsertId(toNumber<std::uint64_t>(code.substr(14)).value_or(0));
        else if (m_connection && !code.starts_with("SET ") && !code.starts_with("/*"))
            m_writer.query(*std::exchange(m_connection, std::nullopt), m_database, code);
    }

    /// Each event is encoded on its own, and whole lines hold whole bytes.
    void addBase64(std::string_view text)
    {
        m_inBase64 = !text.starts_with('\'');
        if (!m_inBase64)
            return m_bytes.clear();
        m_bytes += QByteArray::fromBase64(QByteArray(text.data(), std::ssize(text))).toStdString();
        try {
            while (m_bytes.size() >= EventReader::headerSize && m_bytes.size() >= EventReader::sizeOf(m_bytes)) {
                const auto size = EventReader::sizeOf(m_bytes);
                // That one's statement has been taken from the comment above.
                if (const auto type = m_bytes[4]; type != rowsQueryEvent)
                    m_events.read(std::string_view(m_bytes).substr(0, size), m_time);
                m_rowsAreDecoded |= m_bytes[4] == tableMapEvent;
                m_bytes.erase(0, size);
            }
        } catch (const DamagedEvent&) {
            m_bytes.clear();
        }
    }

    void addRowLine(std::string_view text)
    {
        if (m_rowsAreDecoded)
            return;
        if (text == "WHERE" || text == "SET") {
            m_image = text == "SET" ? &m_row.after : &m_row.before;
        } else if (const auto equals = text.find('='); text.starts_with('@') && equals != std::string_view::npos) {
            const auto number = toNumber<std::size_t>(text.substr(1, equals - 1)).value_or(0);
            if (!m_image || number == 0 || number > mostPrintedColumns)
                return;
            const auto* table = m_writer.definitionOf(m_row.table);
            const auto count = table ? table->columns.size() : 0;
            m_image->resize(std::max({m_image->size(), number, count}));
            (*m_image)[number - 1] =
                printedLiteral(text.substr(equals + 1), number <= count ? &table->columns[number - 1] : nullptr);
        } else if (const auto names = sql::namesIn(text); names.size() > 2) {
            endRow();
            m_row.schema = repairUtf8(names[names.size() - 2]);
            m_row.table = repairUtf8(names.back());
        }
    }

    void endRow()
    {
        m_image = nullptr;
        m_writer.change(std::exchange(m_row, {}));
    }

    static constexpr char tableMapEvent = 19;
    static constexpr char rowsQueryEvent = 29;

    const EntrySink& m_sink;
    EntrySink m_ignore = [](const Entry&) {};
    ChangeWriter m_writer;
    EventReader m_events;
    Microseconds m_time = 0;
    std::optional<std::uint64_t> m_connection; ///< While a Query event's statement is still to come.
    std::string m_database;
    std::string m_statement;
    std::string m_annotation;
    std::string m_bytes;
    RowChange m_row;
    RowImage* m_image = nullptr;
    bool m_inBase64 = false;
    bool m_inAnnotation = false;
    bool m_endsStatement = false;
    bool m_rowsAreDecoded = false; ///< From the BINLOG statements, so that the comments only repeat them.
};

} // namespace

std::unique_ptr<LineParser> printedBinaryLogParser(const EntrySink& sink, const Catalog* catalog)
{
    return std::make_unique<PrintedLogParser>(sink, catalog);
}

} // namespace lockscope::trace
