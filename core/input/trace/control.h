#pragma once

#include "core/input/trace/trace.h"
#include "core/sql/settings.h"

namespace lockscope::trace {

/// What a statement does to its connection's transaction.
enum class Control {
    None, ///< It is part of the transaction.
    Begin,
    Commit,
    Rollback,
    ImplicitCommit, ///< DDL and the like: it ends the transaction, and stands alone.
    Set,
    Use,
    Irrelevant ///< It neither locks nor reads the application's data.
};

Control controlOf(std::string_view statement);

/// Leaves only the variables that change what a statement does. One whose value the text does not tell gets an empty
/// one.
sql::SettingChange meaningfulChangeBy(std::string_view setStatement);

} // namespace lockscope::trace
