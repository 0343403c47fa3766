#pragma once

#include "core/sql/statement.h"

namespace lockscope::sql {

/// What a SET statement changes. An isolation level that the text does not spell out is empty.
struct SettingChange {
    std::optional<bool> autocommit;
    std::optional<std::string> isolation;
    std::optional<std::string> nextIsolation; ///< Of the next transaction only.
    std::optional<std::string> globalIsolation;
    /// The session's other variables, in lower case, each with its value as written.
    std::vector<std::pair<std::string, std::string>> variables;
    std::vector<std::pair<std::string, std::string>> userVariables; ///< The same, with their `@`.

    bool sets(std::string_view variable) const
    {
        return std::ranges::any_of(variables, [&](const auto& each) { return each.first == variable; });
    }
};

/// Nothing for any other statement. Of MariaDB's `SET STATEMENT ... FOR`, the part in front.
SettingChange changeMadeBy(std::string_view statement);

/// Leaves only the variables that change what a statement does. One whose value the text does not tell gets an empty
/// one.
SettingChange meaningfulChangeBy(std::string_view setStatement);

} // namespace lockscope::sql
