#pragma once

#include "core/base/model/recording.h"

/// Plain-text sentences about locks, shared by the window, the command line and the exports.
namespace lockscope {

/// `wallet.PRIMARY`, with the partition if there is one; for other locks, the table or the name.
std::string placeName(const Lock& lock);
/// `X next-key`
std::string modeName(const Lock& lock);
/// `X next-key lock on wallet.PRIMARY (id=1)`
std::string lockName(const Lock& lock, const Catalog& catalog);
/// Who has it, what it covers and which step took it.
std::string describeLock(const Lock& lock, const Catalog& catalog);
/// Who waits for whom, on what, and by which rule.
std::string describeWait(const Wait& wait, const Frame& frame, const Catalog& catalog);
/// `2 rows`, `error 1213: ...`
std::string describeResult(const StepRecord& step);
std::string activityName(const SessionState& session);
/// One line for each index and mode in which the session holds locks.
Strings summarizeHeld(const Frame& frame, std::string_view session, const Catalog& catalog, bool exclusiveOnly);

/// Such as "#12: UPDATE t SET …", on one short line.
std::string statementHeadline(const std::string& session, std::string_view statement);

} // namespace lockscope
