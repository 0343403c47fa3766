#pragma once

#include <string_view>

/// Searches for the parser's inner loop. A plain `find` stops at every occurrence of its first character, and in a
/// report that is too often a space.
namespace lockscope {

/// What a search in text gives when it finds nothing.
inline constexpr auto nowhere = std::string_view::npos;

/// As `text.find(words, from)`, for words that start with a space.
inline std::size_t findSpaced(std::string_view text, std::string_view words, std::size_t from = 0)
{
    words.remove_prefix(1);
    for (auto at = from == nowhere ? nowhere : text.find(words, from + 1); at != nowhere; at = text.find(words, at + 1))
        if (text[at - 1] == ' ')
            return at - 1;
    return nowhere;
}

/// Whether there is a tab, or two spaces in a row. Without an early exit the compiler can vectorise it.
inline bool isLooselySpaced(std::string_view text)
{
    unsigned char found = 0;
    for (std::size_t i = 1; i < text.size(); ++i)
        found |= static_cast<unsigned char>((static_cast<int>(text[i - 1] == ' ') & static_cast<int>(text[i] == ' ')) |
                                            static_cast<int>(text[i] == '\t'));
    return found != 0;
}

} // namespace lockscope
