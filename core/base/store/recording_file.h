#pragma once

#include "core/base/model/recording.h"

#include <stop_token>

namespace lockscope {

/// Whether the file starts as a `.lockscope` file does.
bool isRecordingFile(const std::string& path);

/// Replaces the file atomically. Throws Error, and then leaves an older file as it was.
void saveRecording(const Recording& recording, const std::string& path, const std::stop_token& stop = {});

/// Frames are loaded on demand, from any thread. Throws Error for a damaged file or a newer format.
Recording openRecording(const std::string& path);

} // namespace lockscope
