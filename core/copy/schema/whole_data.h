#pragma once

#include "core/copy/schema/dump.h"
#include "core/server/workbench.h"

/// Locks follow the query plan, and the plan follows the data. A dump's first rows can have other plans than all do.
namespace lockscope {

/// Gives these tables all the rows of the dump's files, and fresh statistics. They stand in the bench's schema as
/// `loadDefinitions` has left them. Gives false if the time ran out first, or if the dump has no files.
bool loadAllRows(Workbench& bench, const Dump& dump, const Catalog& catalog, const Strings& tables,
                 std::chrono::seconds limit);

/// INSERT statements with the rows that a query with each of these endings gives, such as `WHERE id = 7`.
Strings rowsAsInserts(Connection& connection, const Table& table, const Strings& endings);

/// How a statement finds its rows in one table.
struct TableAccess {
    std::string table; ///< Its label in the statement.
    std::string index; ///< Empty for a scan of the table. An index merge has several, with commas.
    bool readsAll = false;
    double rows = 0;     ///< That the server expects to read.
    double matching = 0; ///< Of those.
    bool sorts = false;
};

/// Empty if the server gives no plan. It does not run the statement.
std::vector<TableAccess> planOf(Connection& connection, const std::string& statement);

} // namespace lockscope
