#pragma once

#include "core/server/index_reader.h"
#include "core/server/workbench.h"

#include <set>

namespace lockscope {

/// The records and rows of a scenario's tables, from side connections. Reading them both as committed and as
/// uncommitted shows which records open transactions have changed, and so hold an implicit lock on.
class TableWatcher {
public:
    /// Larger tables are read only around their contested records.
    static constexpr std::size_t mostRows = 5000;

    explicit TableWatcher(Workbench& bench);

    void invalidate(const std::string& table)
    {
        std::erase_if(m_fresh, [&](const std::string& each) { return sameName(each, table); });
    }
    void invalidateAll() { m_fresh.clear(); }

    /// Adds strips, data and notes to the frame, and restores keys that the server printed with losses.
    /// Gives an ownerless lock for each changed record.
    Locks complete(Frame& frame, const Catalog& catalog, const Strings& unreadable);

private:
    struct Content {
        std::vector<std::shared_ptr<const IndexStrip>> strips;
        std::shared_ptr<const TableData> data;
        Locks changed;
    };

    Content read(const Table& table);
    /// Nothing for an invisible index, which is locked like any other but cannot be read through.
    std::optional<std::vector<Row>> secondaryKeys(const Table& table, const std::string& index,
                                                  const std::string& partition);
    void readPartition(const Table& table, const std::string& partition, Content& content, TableData& data);
    IndexStrip readAroundWaits(const Table& table, const IndexStrip& empty, const Locks& locks);
    void addStrips(Frame& frame, const Table& table, const Content& content, bool readable);

    Workbench& m_bench;
    Workbench::Lease m_dirtyConnection;
    Workbench::Lease m_cleanConnection;
    IndexReader m_dirty;
    IndexReader m_clean;
    std::map<std::string, Content> m_contents;
    std::set<std::string> m_fresh;
};

} // namespace lockscope
