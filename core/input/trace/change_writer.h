#pragma once

#include "core/base/model/table.h"
#include "core/input/trace/log_entry.h"

namespace lockscope::trace {

/// SQL literals by column; nothing for a column that the log leaves out.
using RowImage = std::vector<std::optional<std::string>>;

struct RowChange {
    std::string schema;
    std::string table;
    RowImage before; ///< Empty for an insert.
    RowImage after;  ///< Empty for a delete.
};

/// Turns what a binary log records into the entries that a general log would have had.
class ChangeWriter {
public:
    ChangeWriter(const EntrySink& sink, const Catalog* catalog) : m_sink(sink), m_catalog(catalog) {}

    void setTime(Microseconds time) { m_time = time; }
    void setInsertId(std::uint64_t id) { m_insertId = id; }
    /// MariaDB opens a transaction without saying on which connection.
    void beginAnonymously();
    void query(std::uint64_t connection, std::string_view database, std::string_view text);
    /// The statement that made the rows which follow, where the server is set to log it.
    void annotate(std::string_view text);
    void mapTable(std::string_view table);
    void change(const RowChange& row);
    void endStatement();
    void commit();

    const Table* definitionOf(std::string_view table) const { return m_catalog ? m_catalog->table(table) : nullptr; }

private:
    void write(std::string_view database, std::string_view text, Basis basis);
    void writeInsert();

    const EntrySink& m_sink;
    const Catalog* m_catalog;
    Microseconds m_time = 0;
    std::uint64_t m_connection = 0;
    std::uint64_t m_insertId = 0;
    bool m_inTransaction = false;
    bool m_beginOwed = false;
    bool m_annotated = false;
    std::string m_ownTable; ///< The first that the statement maps. Any others are mostly its triggers'.
    std::string m_insertStart;
    std::string m_insertRows;
    std::string m_insertSchema;
};

} // namespace lockscope::trace
