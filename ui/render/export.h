#pragma once

#include "core/base/model/recording.h"

#include <stop_token>

namespace lockscope::ui {

struct ExportOptions {
    /// Without one, a picture shows the most telling moment, and a document shows them all.
    std::optional<int> moment;
    bool exclusiveOnly = false;
    std::stop_token stop;
};

/// Throws Error unless the path ends in svg, png, pdf, dot, md or html.
void requireExportFormat(const std::string& path);
/// Whether the path's format holds every moment, as opposed to one picture.
bool exportsDocument(const std::string& path);
/// Throws Error for a recording with nothing in it.
void requireMoments(const Recording& recording);
/// The first deadlock, or else the moment with most waits.
int mostTellingMoment(const Recording& recording);

/// Replaces the file atomically, in the format that its extension names. Throws Error.
void exportRecording(const Recording& recording, const std::string& path, const ExportOptions& options = {});

} // namespace lockscope::ui
