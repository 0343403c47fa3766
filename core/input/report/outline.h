#pragma once

#include "core/base/model/deadlock.h"

namespace lockscope {

/// A quick reading of an error log just as a server wrote it, which passes over all but what tells deadlocks and their
/// shapes apart: the time, and each member's ids, statement and awaited lock. Their raw text is the thread lines.
/// Gives the number of lines, or nothing for a text with anything else in it, which takes a ReportParser.
std::optional<int> outlineDeadlocks(std::string_view log, const std::function<void(const Deadlock&)>& visit);

/// In a log of bare transactions that starts with a deadlock's first: where one near its end starts, or `npos`.
std::size_t lateDeadlockStart(std::string_view log);

} // namespace lockscope
