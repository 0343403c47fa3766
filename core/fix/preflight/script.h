#pragma once

#include "core/base/model/table.h"
#include "core/sql/statement.h"

namespace lockscope::preflight {

/// A statement to check, with what the script has set up for it.
struct ScriptStatement {
    sql::Statement statement; ///< Without databases' names, since the copy has another, and with its variables' values.
    Strings settings;         ///< The SET statements that give a new session the script's settings.
    Strings databases;        ///< Those that its tables are in, as far as it or an earlier USE says.
    std::optional<sql::Statement> lockTables; ///< The LOCK TABLES that is in force.
    bool followsOthers = false;               ///< Its transaction has locked rows already.
};

std::vector<ScriptStatement> readScript(const std::string& script, const Catalog& catalog);

/// The variables that decide which rows it takes, and whose values the script does not spell out.
Strings unknownVariablesOf(const sql::Statement& statement);

} // namespace lockscope::preflight
