#pragma once

#include "core/case/casefile/finding.h"
#include "core/fix/advice/wait_kinds.h"
#include "ui/render/writer.h"

namespace lockscope::ui {

/// How often and when, the cause, the picture, the statements, the fix with its evidence, and the scenario.
/// The finding, and the replay of its scenario, may be null.
void writeTicketPage(Writer& writer, const Recording& recording, int position, const Finding* finding,
                     const Recording* replay);

/// The same for a kind of wait.
void writeWaitPage(Writer& writer, const Recording& recording, const WaitKind& kind, const Finding* finding);

} // namespace lockscope::ui
