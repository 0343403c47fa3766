#pragma once

#include "core/case/casefile/finding.h"
#include "core/fix/advice/wait_kinds.h"
#include "ui/render/writer.h"

namespace lockscope::ui {

/// A whole capture on one page: when, who, how much waiting, and each cause with its best fix.
void writeCaptureReport(Writer& writer, const Recording& capture, const std::vector<WaitKind>& kinds,
                        const Findings& findings);

/// When the waits were seen, what they cost, and whose they were.
Strings factsOf(const WaitKind& kind);

} // namespace lockscope::ui
