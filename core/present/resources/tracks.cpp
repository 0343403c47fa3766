#include "core/present/resources/tracks.h"

#include "core/present/resources/scenario_file.h"
#include "core/scenario/scenario.h"

#include <QCollator>
#include <QDir>

namespace lockscope {
namespace {

/// As a trainer takes to go through one with a class.
constexpr int minutesOfALesson = 5;

Strings scenarioFilesIn(const std::string& folder)
{
    const QDir directory(QString::fromStdString(folder));
    auto names = directory.entryList({"*.sql"}, QDir::Files);
    QCollator byNumber(QLocale::English);
    byNumber.setNumericMode(true);
    std::sort(names.begin(), names.end(), byNumber);
    return mapped(names, [&](const QString& name) { return directory.filePath(name).toStdString(); });
}

} // namespace

std::vector<Track> tracks()
{
    const auto track = [](const std::string& name, std::string title, std::string goal, const Strings& names) {
        return Track{"track:" + name, std::move(title), std::move(goal),
                     minutesOfALesson * static_cast<int>(names.size()),
                     mapped(names, [](const std::string& each) { return "lesson:" + each; })};
    };
    auto all = mapped(lessons(), &Lesson::name);
    std::erase_if(all, [](const std::string& name) { return name.ends_with("-cured"); });
    return {
        track("developers", say("One hour for developers"),
              say("Write transactions that neither deadlock nor lose an update."),
              {"record-lock", "shared-lock", "gap-lock", "missing-index", "lost-update", "opposite-order",
               "shared-then-exclusive", "gap-then-insert", "foreign-key", "hot-row", "idle-transaction", "timeout"}),
        track("incidents", say("The two incidents"), say("Follow two real faults from their cause to their cure."),
              {"duplicate-insert", "duplicate-insert-cured", "delayed-task", "delayed-task-cured"}),
        track("waits", say("Waits and migrations"),
              say("Tell the four kinds of wait apart, and change a table without stopping it."),
              {"lock-queue", "hot-row", "batch-in-chunks", "idle-transaction", "metadata-lock", "ddl-timeout",
               "copying-alter", "timeout"}),
        track("dbas", say("Half a day for DBAs"), say("Read any lock or deadlock report, and name its cause."), all)};
}

bool isTrack(const std::string& path)
{
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored))
        return path.starts_with("track:");
    constexpr qint64 start = 1 << 20;
    const auto files = scenarioFilesIn(path);
    QFile first(files.empty() ? QString() : QString::fromStdString(files.front()));
    return !files.empty() && first.open(QIODevice::ReadOnly) && looksLikeScenario(first.read(start).toStdString());
}

Track readTrack(const std::string& path)
{
    if (path.starts_with("track:")) {
        for (auto& track : tracks())
            if (track.path == path)
                return std::move(track);
        throw Error(say("There is no {}. `lockscope lessons` lists the tracks.", path));
    }
    if (!isTrack(path))
        throw Error(say("{} is no track: it needs scenarios, in files that end in .sql.", path));
    auto files = scenarioFilesIn(path);
    const auto minutes = minutesOfALesson * static_cast<int>(files.size());
    return {path, QDir(QString::fromStdString(path)).dirName().toStdString(), say("Your own scenarios."), minutes,
            std::move(files)};
}

} // namespace lockscope
