#include "ui/state/progress.h"

#include "ui/render/qt_text.h"

#include <QSettings>

namespace lockscope::ui {

/// By the lesson's name, since a folder can gain and lose files.
std::size_t placeIn(const Track& track)
{
    const auto last = QSettings().value("trackPlaces").toMap().value(qs(track.path)).toString().toStdString();
    return has(track.lessons, last)
               ? static_cast<std::size_t>(std::ranges::find(track.lessons, last) - track.lessons.begin())
               : 0;
}

void rememberPlace(const Track& track, std::size_t position)
{
    auto places = QSettings().value("trackPlaces").toMap();
    places[qs(track.path)] = qs(track.lessons.at(position));
    QSettings().setValue("trackPlaces", places);
}

std::vector<Track> knownTracks()
{
    auto all = tracks();
    if (const auto folder = QSettings().value("ownTrack").toString().toStdString(); isTrack(folder))
        all.push_back(readTrack(folder));
    return all;
}

void rememberTrack(const Track& track)
{
    if (!track.path.starts_with("track:"))
        QSettings().setValue("ownTrack", qs(track.path));
}

} // namespace lockscope::ui
