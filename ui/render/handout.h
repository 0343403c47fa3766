#pragma once

#include "core/base/model/recording.h"

#include <QString>

#include <stop_token>

namespace lockscope::ui {

/// HTML in which the reader steps through finished replays, sees their pictures, and predicts each step.
QString playerMarkup(const std::vector<Recording>& replays, const std::stop_token& stop = {});

/// Throws Error unless the path ends in html.
void requireHandoutFormat(const std::string& path);

/// A page that is all player, and needs neither LockScope nor a server. Replaces the file atomically. Throws Error.
void exportHandout(const std::string& title, const std::vector<Recording>& replays, const std::string& path,
                   const std::stop_token& stop = {});

} // namespace lockscope::ui
