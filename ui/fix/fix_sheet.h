#pragma once

#include "core/fix/advice/fix.h"

#include <QString>

namespace lockscope::ui {

/// One fix as rich text: its reason, its diff side by side, what the application must do, and the evidence.
/// With `wholeSql`, no statement is shortened or folded.
QString fixSheet(const Fix& fix, const Strings& evidence, bool wholeSql);

} // namespace lockscope::ui
