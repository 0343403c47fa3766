#pragma once

#include "ui/widgets/parts.h"

#include <QAction>

namespace lockscope::ui {

/// Its tool tip also names its key.
void describe(QAction* action, const QString& tip);
/// `shortText` is for its button.
void decorate(QAction* action, const QString& iconName, const QString& shortText, const QString& tip,
              Tone tone = Tone::Neutral);

} // namespace lockscope::ui
