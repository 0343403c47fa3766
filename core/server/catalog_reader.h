#pragma once

#include "core/server/connection.h"

namespace lockscope {

/// The definitions of a schema's tables, or of just one, as the server understands them.
Catalog readCatalog(Connection& connection, const std::string& schema, const std::string& onlyTable = {});

/// Its CREATE statement, with no DEFINER; empty when the account may not see it.
std::string readProgramDefinition(Connection& connection, const std::string& schema, ProgramKind kind,
                                  const std::string& name);

} // namespace lockscope
