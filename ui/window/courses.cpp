#include "core/present/resources/scenario_file.h"
#include "ui/debug/replay_page.h"
#include "ui/render/qt_text.h"
#include "ui/state/progress.h"
#include "ui/widgets/parts.h"
#include "ui/window/files.h"
#include "ui/window/main_window.h"

#include <QFileDialog>

namespace lockscope::ui {

void MainWindow::openTrack(const QString& path)
{
    try {
        m_track = readTrack(path.toStdString());
    } catch (const Error& error) {
        return m_notice->complain(qs(error.what()));
    }
    rememberTrack(*m_track);
    openLesson(placeIn(*m_track));
}

void MainWindow::askForTrack()
{
    if (const auto folder = QFileDialog::getExistingDirectory(this, tr("A folder of scenarios")); !folder.isEmpty())
        openTrack(folder);
}

void MainWindow::openLesson(std::size_t position)
{
    rememberPlace(*m_track, position);
    open({qs(m_track->lessons.at(position))});
}

std::optional<std::size_t> MainWindow::placeInTrack() const
{
    const auto* current =
        m_track ? findIf(m_track->lessons, [this](const std::string& each) { return qs(each) == m_lastPath; })
                : nullptr;
    return current ? std::optional(static_cast<std::size_t>(current - m_track->lessons.data())) : std::nullopt;
}

/// Outside a track, all lessons are one.
void MainWindow::changeLesson(int direction)
{
    if (!placeInTrack())
        m_track = Track{.lessons = mapped(lessons(), [](const Lesson& lesson) { return "lesson:" + lesson.name; })};
    const auto wanted = placeInTrack() ? static_cast<std::ptrdiff_t>(*placeInTrack()) + direction : 0;
    if (wanted == std::ssize(m_track->lessons)) {
        rememberPlace(*m_track, 0);
        m_notice->inform(tr("That was the last lesson."));
    } else if (wanted >= 0) {
        openLesson(static_cast<std::size_t>(wanted));
    }
}

void MainWindow::exportHandout()
{
    if (placeInTrack() && !m_track->title.empty())
        m_files->askToExportHandout(m_track->title, [paths = m_track->lessons] {
            return mapped(paths, [](const std::string& path) { return parseScenario(readScenarioText(path)); });
        });
    else if (const auto scenario = m_replay->runnableScenario())
        m_files->askToExportHandout(scenario->title, [scenario] { return std::vector{*scenario}; });
}

} // namespace lockscope::ui
