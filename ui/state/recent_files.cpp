#include "ui/state/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace lockscope::ui {

QStringList recentFiles()
{
    auto paths = QSettings().value("recentFiles").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void rememberFile(const QString& path)
{
    constexpr qsizetype mostRecentFiles = 8;
    const QFileInfo file(path);
    if (!file.isFile())
        return;
    auto paths = recentFiles();
    paths.prepend(file.absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue("recentFiles", paths.mid(0, mostRecentFiles));
}

} // namespace lockscope::ui
