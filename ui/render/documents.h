#pragma once

#include "ui/render/writer.h"

namespace lockscope::ui {

/// The statements, pictures, waits, lock tables and causes of these moments, as a whole file.
QByteArray writeMoments(Writer& writer, const Recording& recording, const std::vector<int>& moments,
                        const ExportOptions& options);

} // namespace lockscope::ui
