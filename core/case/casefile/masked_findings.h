#pragma once

#include "core/case/casefile/finding.h"

namespace lockscope {

/// Masks both in place, with the same stand-ins. Of the fixes' scenarios, which no ticket shows, nothing is kept.
void maskTogether(Recording& recording, Findings& findings);

} // namespace lockscope
