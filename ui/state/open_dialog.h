#pragma once

#include "core/input/report/input_file.h"

#include <QString>

class QWidget;

namespace lockscope::ui {

/// Asks for files, and for their encoding. Empty when it is cancelled.
InputFiles askForTextFiles(QWidget* parent, const QString& title);

} // namespace lockscope::ui
