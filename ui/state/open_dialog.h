#pragma once

#include <QStringList>

class QWidget;

namespace lockscope::ui {

/// Asks for files, and for the encoding in which they are read from then on. Empty when it is cancelled.
QStringList askForTextFiles(QWidget* parent, const QString& title);

/// For as long as the window lives, it tells when a file was read in an encoding that nobody had named.
void showEncodingWarnings(QWidget* window);

} // namespace lockscope::ui
