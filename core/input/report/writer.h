#pragma once

#include "core/base/model/deadlock.h"

namespace lockscope {

/// Replaces the deadlock's raw text with one that is written, in MySQL 8's layout, from its statements and keys alone.
/// Its lines are numbered anew.
void rewriteRawText(Deadlock& deadlock);

} // namespace lockscope
