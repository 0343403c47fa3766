#pragma once

#include "core/base/model/table.h"
#include <functional>

namespace lockscope::sql {

/// Every word and quoted name of any code, parsed or not. It bounds what the code can touch: keywords are among them.
Strings namesIn(std::string_view code);
bool namesAnyOf(std::string_view code, const Strings& names);

/// The statement without the schema's name before the catalog's tables and programs, since a scenario runs in a
/// scratch schema; also without a closing semicolon or comment, which would clash with the file's own.
std::string withoutSchemaNames(std::string_view statement, const std::function<bool(const std::string&)>& isDefined);
std::string withoutSchemaNames(std::string_view statement, const Catalog& catalog);

/// For a statement from a report, which names its schemas: without those and without comments, and with tables spelled
/// as their definitions spell them.
std::string localized(std::string_view statement, const Catalog& catalog, const Strings& schemas);

} // namespace lockscope::sql
