#pragma once

#include "core/base/model/table.h"
#include "core/server/connection.h"

namespace lockscope {

/// The tables, triggers, views and routines of a server's schema that the statements reach, and the tables whose
/// triggers name those. It only reads, and opens no other table. It gives no rows.
Catalog readReachedDefinitions(Connection& connection, const std::string& schema, const Strings& statements);

} // namespace lockscope
