#pragma once

#include "core/base/model/text.h"

/// Undoes what clients, logs and people do to a report on its way here.
namespace lockscope::paste {

/// Whether the line is a whole report with `\n` for its line breaks, as in batch mode, JSON or Python.
bool isEscapedReport(std::string_view line);
std::string unescape(std::string_view text);

/// The text inside one line of a container's JSON log.
std::optional<std::string> containerLogText(std::string_view line);

/// Whether a report lost its line breaks and stands on this one line.
bool isJoinedReport(std::string_view line);
std::string breakLines(std::string_view line);

/// Removes what a quote, a journal or a line number puts before each line. `pattern` is that prefix as seen once;
/// its numbers may differ from line to line.
std::string_view withoutPrefix(std::string_view line, std::string_view pattern);

/// Removes a terminal's colour codes, as `grep --color` and `docker compose logs` write them.
std::string withoutColours(std::string_view line);

/// When a thread line was hard-wrapped, its tail stands before the statement.
std::string_view withoutThreadTail(std::string_view statement);

/// The last timestamp in the line, as `YYYY-MM-DD HH:MM:SS`; empty when there is none.
std::string timeIn(std::string_view line);

} // namespace lockscope::paste
