#pragma once

#include "core/model/deadlock.h"
#include "core/server/workbench.h"
#include "core/sql/statement.h"

namespace lockscope::reproduction {

/// SQL values by column name.
using Values = std::map<std::string, std::string>;

/// A transaction of the report.
struct Member {
    Transaction reported;
    sql::Statement statement; ///< Made runnable.
    Strings earlier;          ///< The statements that a capture saw before it, made runnable.
    std::size_t blocks = 0;   ///< The member that waits for this one.

    const Lock& waits() const { return *reported.waits; }
};

/// What a report and the definitions say for certain.
struct Evidence {
    Catalog catalog; ///< The tables that can matter, as the bench's server defines them.
    std::vector<Member> members;
    Strings literals; ///< The strings in the statements, which can complete a key that was cut.
    Strings missing;  ///< Nothing can be tried unless this is empty.
    Strings notes;

    /// The columns that the lock's record shows.
    Values valuesOf(const Lock& lock) const;
};

Evidence gatherEvidence(Workbench& bench, Deadlock deadlock, const Catalog& catalog);

/// The rows of the table that the statement inserts, or else some that meet its conditions.
std::vector<Values> rowsNamedBy(const sql::Statement& statement, const Table& table);

} // namespace lockscope::reproduction
