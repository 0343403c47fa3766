#pragma once
#include "core/base/model/text.h"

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

/// Web pages and chat tools turn spaces into no-break spaces. This turns them back, except inside quotes.
std::string withPlainSpaces(std::string_view text);

/// Whether it has more than comments and spaces.
bool hasCode(std::string_view text);
/// Whether a semicolon stands outside its strings and comments, and is not one of an anonymous block.
bool hasSeveralStatements(std::string_view text);
/// Those of the form `/* text */`, without their marks.
std::vector<std::string_view> blockCommentsIn(std::string_view text);

/// Whether it ends inside a quote or a comment.
bool endsUnclosed(std::string_view text);
/// Text that was cut short, up to its last comma, AND or OR, since what follows may be half a token. Its open brackets
/// are closed.
std::string upToLastWholePart(std::string_view text);

} // namespace lockscope::sql
