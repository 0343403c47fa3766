#pragma once

#include "ui/render/theme.h"

#include <QIcon>

namespace lockscope::ui {

/// The application's theme. For the GUI thread only.
const Theme& theme();
/// Restyles every widget.
void applyTheme(const Theme& chosen);

/// One of resources/icons, in the colour of whichever theme is on when it is painted.
QIcon icon(const QString& name, Tone tone = Tone::Neutral);

} // namespace lockscope::ui
