#pragma once

#include "core/search/scan/application.h"
#include "core/server/workbench.h"

namespace lockscope::scan {

/// Changes the scratch schema's rows as little as will meet what requests take for granted.
class RowSupplier {
public:
    RowSupplier(Workbench& bench, const Application& application);

    /// A need that cannot be met shows when its request fails.
    void supply(std::vector<Need> needs);
    /// Everything that it has changed, as setup statements.
    Strings changes() const;
    /// Nothing if no row has this key.
    std::optional<Row> rowOf(const Table& table, const Column& unique, const std::string& key);

private:
    bool exists(const Table& table, const Cells& cells);
    bool change(const std::string& statement);
    void insert(const Table& table, Cells cells, int depth);
    void supplyParents(const Table& table, Cells& cells, int depth);
    void update(const Table& table, const Cells& key, const Cells& cells);

    const Application& m_application;
    Workbench::Lease m_connection;
    Strings m_changes;
    std::set<std::string> m_withDeadRecords;
    int m_madeUp = 0;
};

} // namespace lockscope::scan
