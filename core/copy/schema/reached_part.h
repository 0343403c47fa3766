#pragma once

#include "core/base/model/recording.h"

namespace lockscope {

enum class Around {
    No,
    /// Also what else may have locked the named tables: their children, and the programs that name them.
    Yes
};

/// The tables and programs that the statements can need: those that they name, through views, routines and triggers,
/// with the parents of those tables and the children that a delete or a change of key checks. It goes by names, and
/// errs on the side of more. A table's bare name counts as a statement.
Catalog reachedPart(const Catalog& catalog, const Strings& statements, Around around = Around::No);

/// The statements of the incidents, and the names of the tables that their locks are on.
Strings statementsOf(const Deadlock& deadlock);
Strings statementsOf(const Recording& incidents);

/// The statement without the schema's name before the catalog's tables and programs, since a scenario runs in a
/// scratch schema; also without a closing semicolon or comment, which would clash with the file's own.
std::string withoutSchemaNames(std::string_view statement, const std::function<bool(const std::string&)>& isDefined);
std::string withoutSchemaNames(std::string_view statement, const Catalog& catalog);

} // namespace lockscope
