#pragma once

#include "core/run/replay/session_driver.h"

namespace lockscope {

/// Whom the session waits for, in words.
std::string blockersOf(const std::string& session, const std::vector<Wait>& waits);

/// What has happened since step `number` was sent: the steps that have ended, and the sessions that now wait or pause.
std::string headlineOf(int number, const std::vector<int>& ended, const Snapshot& snapshot, const Recording& recording,
                       const SessionDriver& driver);

} // namespace lockscope
