#pragma once

#include "core/server/workbench.h"

namespace lockscope {

class Dump;

/// Locks follow the query plan, and the plan follows the data. These bring a small copy up to a real table's size.

/// Adds made-up rows whose keys come after those that the table has.
void padTable(Workbench& bench, const Table& table, std::uint64_t rows);

/// Adds made-up rows with keys from 1, of which about `matching` meet the statement's condition.
void fillTable(Workbench& bench, const Table& table, std::uint64_t rows, const sql::Statement& statement,
               std::uint64_t matching);

/// Gives those of the tables of which the dump has many rows all of them, beside the rows of the setup. Gives their
/// names.
Strings fillFromDump(Workbench& bench, const Dump& dump, const Strings& tables,
                     const std::vector<SetupStatement>& setup);

} // namespace lockscope
