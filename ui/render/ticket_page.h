#pragma once

#include "core/case/casefile/finding.h"
#include "ui/render/writer.h"

namespace lockscope::ui {

/// How often and when, the cause, the picture, the statements, the fix with its evidence, and the scenario.
/// The finding may be null.
void writeTicketPage(Writer& writer, const Recording& recording, int position, const Finding* finding, bool masked);

} // namespace lockscope::ui
