#pragma once

#include "core/input/trace/log_entry.h"

namespace lockscope::trace {

/// Every entry of a slow log has a line that starts like this.
inline constexpr std::string_view slowEntryMark = "# User@Host: ";

std::unique_ptr<LineParser> slowLogParser(const EntrySink& sink);

/// The entry for a slow log's text, which is a statement or names another command.
Entry slowEntry(std::string_view text);

} // namespace lockscope::trace
