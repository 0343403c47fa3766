#pragma once

#include "core/trace/trace.h"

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

/// What a SET statement changes.
struct SettingChange {
    std::optional<bool> autocommit;
    std::optional<std::string> isolation;
    std::optional<std::string> nextIsolation; ///< Of the next transaction only.
    std::optional<std::string> globalIsolation;
    /// With an empty value for one that is set back, or to something that the text does not tell.
    std::vector<std::pair<std::string, std::string>> variables;
    bool setsUserVariable = false;
};

SettingChange changeMadeBy(std::string_view setStatement);

} // namespace lockscope::trace
