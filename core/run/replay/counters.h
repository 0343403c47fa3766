#pragma once

#include "core/server/workbench.h"
#include "core/sql/statement.h"

/// Pauses where no record exists yet. Hidden triggers count the rows that a statement writes, and a line in front of
/// each statement of a trigger or routine counts those. At each count they take and free a named lock, so whoever holds
/// that name stops the statement there. They do nothing in a session that has not started counting.
namespace lockscope {

/// Adds what these statements need to the scratch schema, in which no transaction may be open.
/// Gives the reason if it cannot.
std::optional<std::string> installCounters(Workbench& bench, const Strings& statements);

/// The assignments of a SET that starts the counts at zero, for the session's next statement.
std::string startCounting(const sql::Statement& statement, const Catalog& catalog);
/// The query that gives the counts after the statement.
std::string readCounts();
/// Every point at which a statement with these counts can rest.
std::vector<PausePoint> countedPoints(const Row& counts, const sql::Statement& statement, const sql::Reach& reach);
/// The named lock that the connection asks for at this point.
std::string counterLockName(const std::string& connection, const PausePoint& point);

/// A server that lists no named locks does not show at which count a session waits. A session that sets this variable
/// holds a second name while it asks for the first: the same, with this suffix.
inline constexpr std::string_view announcesCounts = "@lockscope_announces";
inline constexpr std::string_view announcementSuffix = ".asked";

/// Whether the statement can do several things between which there is no record to rest at.
bool needsCounting(const sql::Statement& statement, const sql::Reach& reach);

} // namespace lockscope
