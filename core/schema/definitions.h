#pragma once

#include "core/model/recording.h"
#include "core/server/workbench.h"

/// Where the definitions of a report's tables come from.
namespace lockscope {

/// Has the server read the CREATE TABLE statements of a script, a dump or an article. Throws Error.
Catalog parseDefinitions(Workbench& bench, std::string_view text, Strings& warnings);
/// The CREATE TABLE statements of a file of any size, in UTF-8.
std::string readDefinitionsFile(const std::string& path);

/// The definitions of the tables that the incidents name, from the server on which they happened. It only reads.
Catalog readDefinitions(Connection& connection, const Recording& incidents, Strings& warnings);
} // namespace lockscope
