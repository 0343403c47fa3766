#pragma once

#include "core/base/model/text.h"

/// SQL for the eye. Nothing here is ever sent to a server.
namespace lockscope {

/// A stretch of a text, in bytes.
struct TextRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// One line with the verb, the tables, the conditions and the locking clause. Lists of columns and values, aliases and
/// needless quotes fold into `…`, except where that would hide a part of `keep`.
std::string shortSql(std::string_view text, TextRange keep = {});

/// Long names and keys often differ only at their ends.
std::string elideMiddle(std::string_view text, std::size_t characters);

/// The whole statement, with each clause and each condition on a line of its own. Only white space changes.
std::string formattedSql(std::string_view text);

/// What is left of each text without the tokens that both start and end with.
std::pair<TextRange, TextRange> differingParts(std::string_view a, std::string_view b);

} // namespace lockscope
