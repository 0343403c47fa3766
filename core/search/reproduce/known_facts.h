#pragma once

#include "core/base/model/deadlock.h"
#include "core/copy/builder/rows.h"
#include "core/input/trace/trace.h"
#include "core/server/workbench.h"

namespace lockscope::reproduction {

using namespace building;

/// A transaction of the report.
struct Member {
    Transaction reported;
    sql::Statement statement;              ///< The application's that waited, made runnable.
    bool statementGuessed = false;         ///< The report shows only what its trigger ran.
    bool waitsInside = false;              ///< In a trigger or a routine, whose statement a report shows in its place.
    std::vector<trace::Statement> earlier; ///< Those that a log or a capture has, made runnable, with their ranks.
    Strings later;
    std::string hinted;     ///< An earlier statement that its trigger suggests.
    std::size_t blocks = 0; ///< The member that waits for this one.

    const Lock& waits() const { return *reported.waits; }
    /// Whether there is more than the report to tell what it ran before.
    bool known() const { return !earlier.empty() || reported.logged.whole; }
};

/// What a report, the logs and the definitions say for certain.
struct KnownFacts {
    Catalog catalog;       ///< The tables and programs that can matter, as the bench's server defines them.
    bool inferred = false; ///< No definitions were given, so the tables are guesses too.
    DumpedRows dump;
    std::vector<Member> members;
    std::vector<sql::Statement> related; ///< From other deadlocks on the same tables: what the application also runs.
    Strings literals;                    ///< The strings in the statements, which can complete a key that was cut.
    std::string server;
    bool listsAllHolds = false; ///< The bench's server reports what each member holds, and not only the last.
    Strings missing;            ///< Nothing can be tried unless this is empty.
    Strings notes;

    /// The columns that the lock's record shows.
    Values valuesOf(const Lock& lock) const;
    /// A log has every statement of every member.
    bool allWhole() const
    {
        return std::ranges::all_of(members, [](const Member& each) { return each.reported.logged.whole; });
    }
    bool anyKnown() const { return std::ranges::any_of(members, &Member::known); }
};

KnownFacts gatherEvidence(Workbench& bench, Deadlock deadlock, const Catalog& catalog,
                          const std::vector<Deadlock>& others);

} // namespace lockscope::reproduction
