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

} // namespace lockscope
