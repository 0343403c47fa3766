#pragma once

#include "app/output.h"
#include "core/live/capture/recorder.h"

namespace lockscope::app {

/// Prints one line of JSON, at once. `status` is the poll that found it.
void printEvent(const CaptureEvent& event, const CaptureStatus& status);
void printStartEvent(const std::string& file, const CaptureStatus& status);

Json totalsJson(const std::string& file, const CaptureStatus& status);

} // namespace lockscope::app
