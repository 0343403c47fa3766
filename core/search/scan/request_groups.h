#pragma once

#include "core/search/scan/profile.h"

namespace lockscope::scan {

/// Requests of two templates, or twice of one, that meet in different ways. Runs as they were logged come first. Keys
/// are changed only where the log has too few runs that meet to show what can happen.
std::vector<RequestGroup> groupsOfPair(const Profile& a, const Profile& b, const Application& application);

/// Requests of three templates, of which each has a key in common with the next.
std::vector<RequestGroup> groupsOfRing(const std::array<const Profile*, 3>& profiles, const Application& application);

/// Whether the first deletes rows, or rolls back an INSERT, in a table into which the second inserts without looking.
bool couldQueue(const Profile& holder, const Profile& inserter);
/// One request that holds a unique key and gives it up, and two that wait to insert it. Only a key that the log shows
/// several requests to insert is used.
std::vector<RequestGroup> groupsOfQueue(const Profile& holder, const Profile& inserter);

} // namespace lockscope::scan
