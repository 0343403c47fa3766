#pragma once

#include "core/input/trace/log_entry.h"

namespace lockscope::trace {

/// How the rows of `mysql.general_log` or `mysql.slow_log` were written out.
struct ExportLayout {
    enum class Style { Commas, Tabs, Borders, Vertical };

    LogFormat format = LogFormat::General;
    Style style = Style::Tabs;
    Strings columns;
    bool headed = false;
    std::size_t longestText = SIZE_MAX; ///< In characters. The export cuts statements there, and leaves no mark.
};

/// The layout, if the line is the heading or a row of such an export.
std::optional<ExportLayout> exportLayoutOf(std::string_view line);

std::unique_ptr<LineParser> tableExportParser(ExportLayout layout, const EntrySink& sink);

/// The columns, if the line heads a log service's CSV that has a log's lines in a column `message`.
Strings messageColumnsOf(std::string_view line);
/// Passes that column's lines on.
std::unique_ptr<LineParser> messageColumnParser(const Strings& columns, std::unique_ptr<LineParser> inner);

} // namespace lockscope::trace
