#pragma once

#include "core/search/changes/planner.h"

#include <QString>

/// One ticket for a whole list of changes.
namespace lockscope::ui {

QString changesAsMarkdown(const changes::ChangeList& list);

/// Throws Error unless the path ends in md or html.
void requireChangesFormat(const std::string& path);
/// Replaces the file atomically. Throws Error.
void exportChanges(const changes::ChangeList& list, const std::string& path);

} // namespace lockscope::ui
