#pragma once

#include "core/base/model/text.h"

namespace lockscope {

/// Undoes what blogs, chats and clients do to definitions: quoting, prompts, fences, smart quotes and table borders.
/// Comment lines go too.
std::string withoutDecoration(std::string_view text);

/// CREATE TABLE statements for what DESCRIBE, SHOW COLUMNS and SHOW INDEX printed, with borders or with tabs. One that
/// the text does not name takes the name `unnamed`. `caveats` says what such output cannot tell.
Strings describedTables(std::string_view text, const std::string& unnamed, Strings& caveats);

} // namespace lockscope
