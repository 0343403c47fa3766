#pragma once

#include "core/server/connection.h"

#include <map>

namespace lockscope {

/// Reads index records through a side connection. Its reads take no row locks; it is for the caller to keep them
/// from queueing behind a metadata lock. Throws SqlError.
class IndexReader {
public:
    /// `uncommitted` picks READ UNCOMMITTED over READ COMMITTED.
    IndexReader(Connection& connection, bool uncommitted, bool mariaDb);

    /// Whether SELECT can give this index's keys: it has no expression and no hidden row id.
    static bool canRead(const Table& table, const std::string& index);

    /// All columns, in the form that keys have, in clustered order.
    std::vector<Row> rows(const Table& table, const std::string& partition, std::size_t limit);
    std::vector<Key> keys(const Table& table, const std::string& index, const std::string& partition,
                          std::size_t limit);
    /// Those that can be locked at once, in a statement that frees them again. It needs READ COMMITTED and SKIP LOCKED.
    std::vector<Key> freeKeys(const Table& table, const std::string& index, bool exclusive, std::size_t limit);
    /// The first record that meets the condition, or the last, after passing over `skipped` others.
    std::optional<Key> firstKey(const Table& table, const std::string& index, const std::string& where, bool backwards,
                                std::size_t skipped = 0);
    /// The records on both sides of the key, and its own if it exists. For the supremum, the last records.
    IndexStrip around(const Table& table, const Lock& lock, std::size_t each);
    /// The rows of those same records.
    std::vector<Row> rowsAround(const Table& table, const Lock& lock, std::size_t each);

    /// Sorts by the server's own collations.
    void sort(std::vector<IndexRecord>& records, const std::vector<RecordField>& fields);

    /// The index's key of a row from `rows`.
    static Key keyOfRow(const Row& row, const Table& table, const std::vector<RecordField>& fields);

private:
    struct Range {
        std::string index;
        std::string partition;
        std::string where;
        bool backwards = false;
        std::size_t limit = 0;
        std::string ending; ///< What follows the LIMIT.
    };
    std::vector<Row> select(const Table& table, const std::vector<RecordField>& output, const Range& range);
    std::pair<std::vector<Row>, std::size_t> selectAround(const Table& table, const std::vector<RecordField>& output,
                                                          const Lock& lock, std::size_t each);
    void fetchWeights(const Column& column, const Strings& values);

    Connection& m_connection;
    bool m_mariaDb;
    std::map<std::string, std::map<std::string, std::string>> m_weights; ///< By collation, then by value.
};

/// Adds the records of a stretch that the strip lacks. They still have to be sorted in.
void mergeStretch(IndexStrip& strip, const IndexStrip& stretch);

/// Adds the keys of the locks that are on this strip's index but not among its records: deleted ones, or those of
/// stretches that were not read. Says whether it added any; they still have to be sorted in.
bool addLockedKeys(IndexStrip& strip, const Locks& locks, bool stripIsWhole);

} // namespace lockscope
