#pragma once

#include "core/server/connection.h"
#include "core/sql/reach.h"

namespace lockscope {

/// Puts back the tables that a run may have changed, which is several times quicker than setting all of them up again.
/// Their first rows are kept in temporary tables of a connection of its own.
class TableCopies {
public:
    TableCopies(const Endpoint& account, const std::string& schema, std::shared_ptr<const Catalog> catalog,
                bool analyzes, const std::stop_token& stop);

    /// Whether running these statements again gives the same tables, with no deleted records left in them.
    static bool isRepeatable(const Strings& setup);

    /// Call it while the tables are as they were set up. Gives false if these changes could not be undone.
    bool expect(const sql::Reach& changes);
    /// Undoes the changes that were last expected. Gives false if it could not.
    bool restore();

private:
    struct Copy {
        std::string name;
        std::string nextId; ///< Its AUTO_INCREMENT, where filling the table would not give that.
    };

    Copy copy(const Table& table);
    void restoreValues(const Table& table, const Copy& original);
    void refill(const Table& table, const Copy& original);

    Connection m_connection;
    std::shared_ptr<const Catalog> m_catalog;
    bool m_analyzes;
    std::map<std::string, Copy> m_copies;
    std::map<std::string, sql::TableUse> m_expected;
};

} // namespace lockscope
