#pragma once

#include "core/base/model/text.h"

namespace lockscope {

/// Lessons to be taught one after another.
struct Track {
    std::string path; ///< `track:NAME`, or a folder.
    std::string title;
    std::string goal;
    int minutes = 0;
    Strings lessons; ///< Each a file, or `lesson:NAME`.
};

/// The built-in ones.
std::vector<Track> tracks();

/// Whether the path is `track:NAME`, or a folder whose first SQL file is a scenario.
bool isTrack(const std::string& path);

/// A folder's scenarios go in the order of their names. Throws Error.
Track readTrack(const std::string& path);

} // namespace lockscope
