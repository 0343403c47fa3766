#pragma once

#include "core/input/trace/log_entry.h"

namespace lockscope::trace {

std::unique_ptr<LineParser> generalLogParser(const EntrySink& sink);

/// Whether the line opens an entry of a general log. Before 5.7, and on MariaDB, only a second's first has a time.
bool opensGeneralEntry(std::string_view line, bool needsTime);

/// The entry for a command as the log names it, such as `Init DB`, and its argument.
Entry generalEntry(std::string_view command, std::string_view argument);

} // namespace lockscope::trace
