#include "core/copy/schema/row_collector.h"

#include "core/base/model/error.h"
#include "core/sql/ddl/table_text.h"
#include "core/sql/quoting.h"

namespace lockscope {
namespace {

constexpr std::size_t chunkSize = std::size_t{64} << 10U;
constexpr std::size_t longestDefinitionLine = std::size_t{8} << 20U;
constexpr std::size_t mostDefinitionText = std::size_t{64} << 20U;
constexpr std::size_t mostBytesOfTable = std::size_t{512} << 10U;
constexpr std::size_t mostRowBytes = std::size_t{64} << 20U;
/// Once that is used up, a table still gets this much.
constexpr std::size_t leastBytesOfTable = 1024;

} // namespace

void RowCollector::feed(std::string_view piece)
{
    while (!piece.empty()) {
        const auto room = piece.substr(0, chunkSize - m_chunk.size());
        const auto length = std::min(room.find('\n'), room.size() - 1) + 1;
        m_chunk += room.substr(0, length);
        piece.remove_prefix(length);
        if (m_chunk.ends_with('\n') || m_chunk.size() == chunkSize)
            takeChunk();
    }
}

void RowCollector::finish()
{
    takeChunk();
    if (m_table && m_depth > 0)
        m_table->cut = true;
    passOn();
}

void RowCollector::takeChunk()
{
    std::string_view rest = m_chunk;
    if (!m_table && m_chunkStartsLine) {
        const auto start = upper(trimLeft(rest).substr(0, 200));
        // A program's body has lines that start with INSERT too.
        if (start.starts_with("CREATE TABLE") || start.starts_with("LOCK TABLES") || trim(start) == "DELIMITER ;")
            m_inProgram = false;
        else if (contains(start, "TRIGGER") || contains(start, "PROCEDURE") || contains(start, "FUNCTION") ||
                 contains(start, " EVENT "))
            m_inProgram |= contains(start, "CREATE");
        if (!m_inProgram && (start.starts_with("INSERT ") || start.starts_with("REPLACE ")))
            rest.remove_prefix(openInsert(rest));
    }
    keepText(m_table ? takeRows(rest) : rest);
    m_chunkStartsLine = m_chunk.ends_with('\n');
    m_chunk.clear();
}

std::size_t RowCollector::openInsert(std::string_view line)
{
    const auto head = sql::insertHeadOf(line);
    if (!head)
        return 0;
    const auto& table = head->table;
    const auto columns = mapped(head->columns, sql::writeName);
    if (m_batchTable != table || !columns.empty())
        passOn();
    m_batchTable = table;
    m_table = &m_rows[table];
    m_insertStart = fmt::format("INSERT INTO {}{} VALUES ", sql::writeName(table),
                                columns.empty() ? "" : fmt::format(" ({})", join(columns, ", ")));
    m_rowOwed = true;
    return head->length;
}

std::string_view RowCollector::takeRows(std::string_view text)
{
    std::size_t rowStart = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (m_quote != 0) {
            if (std::exchange(m_escaped, false))
                continue;
            // Most of a dump is the inside of strings.
            const auto* special = std::find_if(text.begin() + i, text.end(),
                                               [quote = m_quote](char each) { return each == quote || each == '\\'; });
            if (special == text.end())
                break;
            i = static_cast<std::size_t>(special - text.begin());
            m_escaped = *special == '\\';
            m_quote = m_escaped ? m_quote : '\0';
        } else if (m_depth > 0) {
            m_quote = c == '\'' || c == '"' ? c : '\0';
            m_depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (m_depth == 0 && !m_table->cut) {
                m_row += text.substr(rowStart, i + 1 - rowStart);
                endRow();
            }
        } else if (c == (m_rowOwed ? '(' : ',')) {
            m_depth = m_rowOwed ? 1 : 0;
            m_rowOwed = !m_rowOwed;
            rowStart = i;
        } else if (!isSpace(c)) {
            m_table = nullptr;
            m_text += '\n';
            return text.substr(i);
        }
    }
    if (m_depth > 0 && !m_table->cut)
        m_table->cut = m_row.append(text.substr(rowStart)).size() > mostBytesOfTable;
    if (m_table->cut)
        m_row.clear();
    return {};
}

void RowCollector::passOn()
{
    if (!m_batch.empty())
        m_sink(m_batchTable, std::exchange(m_batch, {}));
}

void RowCollector::endRow()
{
    if (m_sink) {
        m_batch.append(m_batch.empty() ? m_insertStart : ",").append(std::exchange(m_row, {}));
        if (m_batch.size() > mostBytesOfTable)
            passOn();
        return;
    }
    auto& table = *m_table;
    const auto row = std::exchange(m_row, {});
    const auto size = row.size() + m_insertStart.size();
    table.cut = table.count == mostRowsOfTable ||
                table.bytes + size > (m_rowBytes < mostRowBytes ? mostBytesOfTable : leastBytesOfTable);
    if (table.cut)
        return;
    if (m_insertStart.empty() || (!table.inserts.empty() && table.inserts.back().starts_with(m_insertStart)))
        table.inserts.back().append(",\n  ").append(row);
    else
        table.inserts.push_back(m_insertStart + row);
    m_insertStart.clear();
    ++table.count;
    table.bytes += size;
    m_rowBytes += size;
}

void RowCollector::keepText(std::string_view text)
{
    m_lineLength = (m_chunkStartsLine ? 0 : m_lineLength) + text.size();
    if (m_lineLength > longestDefinitionLine)
        throw Error(say("{} has a line of more than {} MB that holds no rows, so it is not a dump.", m_name,
                        longestDefinitionLine >> 20U));
    if (m_text.append(text).size() > mostDefinitionText)
        throw Error(say("{} has more than {} MB besides its rows. Dump only the tables that matter.", m_name,
                        mostDefinitionText >> 20U));
}

} // namespace lockscope
