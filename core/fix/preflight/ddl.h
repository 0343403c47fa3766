#pragma once

#include "core/fix/preflight/preflight.h"
#include "core/server/connection.h"
#include "core/sql/statement.h"

namespace lockscope::preflight {

/// Learns what the DDL blocks by running it on a copy without rows, with the mildest algorithm and lock that the server
/// takes. The copy keeps the change.
void tryDefinition(Connection& emptyCopy, Forecast& forecast);

/// Its own tables, those that it selects from, and the parents of the foreign keys that it adds to a table.
Strings tablesUsedBy(const sql::Statement& definition);

} // namespace lockscope::preflight
