#pragma once

#include "core/base/model/text.h"

namespace lockscope::sql {

enum class TokenKind { End, Word, QuotedName, String, Number, Variable, Symbol, Comment };

/// A view into the text that was lexed.
struct Token {
    TokenKind kind = TokenKind::End;
    std::string_view text;
    std::size_t offset = 0;
    bool unclosed = false; ///< A quote or a comment that runs to the end of the text.

    std::size_t end() const { return offset + text.size(); }
    /// Whether it is this keyword or symbol.
    bool is(std::string_view word) const
    {
        // The parser asks this dozens of times for each token, so the length and the first letter go before the call.
        constexpr int caseBit = 0x20;
        return text.size() == word.size() && (kind == TokenKind::Word || kind == TokenKind::Symbol) &&
               (text.front() | caseBit) == (word.front() | caseBit) && sameName(text, word);
    }
    bool isAny(std::initializer_list<std::string_view> words) const
    {
        return (kind == TokenKind::Word || kind == TokenKind::Symbol) &&
               std::ranges::any_of(words, [this](std::string_view word) { return is(word); });
    }
    bool isName() const { return kind == TokenKind::Word || kind == TokenKind::QuotedName; }
    bool isLiteral() const { return kind == TokenKind::String || kind == TokenKind::Number; }
    /// The name or the string, without its quotes and escapes.
    std::string value() const;
};

using Tokens = std::vector<Token>;

/// The token that starts at or after `offset`.
Token tokenAt(std::string_view text, std::size_t offset);

/// Whether double quotes stand where only a name can. The functions below then take all of them for names.
bool usesAnsiQuotes(std::string_view text);

/// All tokens but comments. The content of a versioned comment, which the server runs, counts as code.
Tokens tokenize(std::string_view text);

/// Whether the code names any of these keywords, functions or variables.
bool mentions(std::string_view text, std::initializer_list<std::string_view> words);

/// Replaces the tokens for which `replacement` gives text, and keeps everything else as written.
std::string replaceTokens(std::string_view text,
                          const std::function<std::optional<std::string>(const Token&)>& replacement);

} // namespace lockscope::sql
