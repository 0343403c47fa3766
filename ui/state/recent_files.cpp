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
    // All drafts stay in their folder, but only the newest is listed.
    const auto isDraft = [](const QFileInfo& each) {
        return each.fileName().startsWith("unsaved-") && each.path().endsWith("/drafts");
    };
    paths.removeIf([&](const QString& each) { return isDraft(file) && isDraft(QFileInfo(each)); });
    paths.prepend(file.absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue("recentFiles", paths.mid(0, mostRecentFiles));
}

} // namespace lockscope::ui
