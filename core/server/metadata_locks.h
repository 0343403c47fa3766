#pragma once

#include "core/server/lock_source.h"

namespace lockscope {

/// Metadata and named locks: those on tables and names that `wanted` accepts, and all that they wait for.
Locks readMetadataLocks(Connection& connection, ThreadDirectory& threads,
                        const std::function<bool(const Lock&)>& wanted);

/// The lock that a session waits for, going by its state in the process list; nothing when the state is no wait.
std::optional<Lock> lockFromState(const std::string& session, std::string_view state, std::string_view statement);

/// The metadata or named lock that a statement needs, marked as inferred.
Lock lockNeededBy(const std::string& session, std::string_view statement);

} // namespace lockscope
