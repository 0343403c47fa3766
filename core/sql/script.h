#pragma once

#include "core/sql/lexer.h"

namespace lockscope::sql {

/// One statement of a script, without its delimiter.
struct Piece {
    std::string text;
    std::size_t offset = 0;
    std::size_t next = 0; ///< Where the script goes on.
    bool terminated = false;
    std::optional<std::size_t> unclosedAt; ///< Where a quote or a comment opens and never closes.
};

/// The statement that starts at `offset` and ends at the delimiter, or with the script.
Piece readStatement(std::string_view script, std::size_t offset, std::string_view delimiter);

/// Splits as the `mysql` client does, following DELIMITER lines.
std::vector<Piece> splitScript(std::string_view script);

/// Removes `DEFINER = user@host`, which names an account that only the dumped server has.
std::string withoutDefiner(std::string_view statement);

} // namespace lockscope::sql
