#pragma once

#include <QStringList>

namespace lockscope::ui {

/// The paths that were opened last, newest first.
QStringList recentFiles();
void rememberFile(const QString& path);

} // namespace lockscope::ui
