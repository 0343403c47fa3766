#pragma once

#include "core/copy/schema/dump.h"
#include "core/copy/schema/reached_part.h"
#include "core/server/workbench.h"

/// Where the definitions of a report's tables come from.
namespace lockscope {

/// Has the server read the part of the dump that the statements reach, and what lies around it; with no statements,
/// all of it. The tables keep their rows. `warnings` names whatever is left out. Throws Error.
Catalog loadDefinitions(Workbench& bench, const Dump& dump, const Strings& statements, Strings& warnings);

/// All that a script or an article defines.
inline Catalog parseDefinitions(Workbench& bench, std::string_view text, Strings& warnings)
{
    return loadDefinitions(bench, Dump::ofText(text), {}, warnings);
}

/// The definitions that the incidents reach, from the server on which they happened. It only reads.
Catalog readDefinitions(Connection& connection, const Recording& incidents, Strings& warnings);

/// The programs in an order in which they can be created: a view after the views and functions that it names.
std::vector<const StoredProgram*> inCreationOrder(const std::vector<StoredProgram>& programs);

} // namespace lockscope
