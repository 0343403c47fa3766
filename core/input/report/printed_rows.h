#pragma once

#include "core/base/model/text.h"

#include <map>

namespace lockscope {

/// Values by their columns' names in lower case. NULL is empty.
struct PrintedRow : std::map<std::string, std::string> {
    std::string operator()(const std::string& column) const { return contains(column) ? at(column) : ""; }
};

/// The rows of all results in a text, as a client prints them: in a box, with tabs, one field a line after `\G`, or
/// with spaces as pt-deadlock-logger does.
std::vector<PrintedRow> rowsPrintedIn(std::string_view text);

} // namespace lockscope
