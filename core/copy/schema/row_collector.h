#pragma once

#include "core/base/model/text.h"

#include <functional>
#include <map>

namespace lockscope {

/// The first rows of one table of a dump.
struct CollectedRows {
    Strings inserts;
    std::size_t count = 0;
    std::size_t bytes = 0;
    bool cut = false;
};

/// Takes the rows out of a dump as it streams past, and keeps the first of each table. The rest of the text stays.
class RowCollector {
public:
    static constexpr std::size_t mostRowsOfTable = 1000;

    /// `name` is for messages.
    /// With a sink it keeps no rows, and gives all of them to that, as INSERT statements of a bounded size.
    using Sink = std::function<void(const std::string& table, const std::string& insert)>;
    explicit RowCollector(std::string name, Sink sink = {}) : m_name(std::move(name)), m_sink(std::move(sink)) {}

    /// Throws Error for a text that is too large to be definitions.
    void feed(std::string_view piece);
    void finish();

    std::string& text() { return m_text; }
    std::map<std::string, CollectedRows>& rows() { return m_rows; }

private:
    void takeChunk();
    /// Gives the length of `INSERT ... VALUES`, or 0 if the line does not start so.
    std::size_t openInsert(std::string_view line);
    /// Gives what follows the last row, once there is something.
    std::string_view takeRows(std::string_view text);
    void endRow();
    void passOn();
    void keepText(std::string_view text);

    std::string m_name;
    Sink m_sink;
    std::string m_batch;
    std::string m_batchTable;
    std::string m_chunk; ///< A line, or part of a long one.
    bool m_chunkStartsLine = true;
    std::size_t m_lineLength = 0;
    bool m_inProgram = false;
    std::string m_text;
    std::map<std::string, CollectedRows> m_rows;
    std::size_t m_rowBytes = 0;

    CollectedRows* m_table = nullptr; ///< Set inside an INSERT.
    std::string m_insertStart;        ///< Empty once a row has been kept under it.
    std::string m_row;
    int m_depth = 0;
    char m_quote = 0;
    bool m_escaped = false;
    bool m_rowOwed = false;
};

} // namespace lockscope
