#pragma once

#include "core/present/resources/tracks.h"

namespace lockscope::ui {

/// The position of the lesson at which the user left the track.
std::size_t placeIn(const Track& track);
void rememberPlace(const Track& track, std::size_t position);

/// The built-in tracks, and then the folder that the user taught from last, if it is still one.
std::vector<Track> knownTracks();
void rememberTrack(const Track& track);

} // namespace lockscope::ui
