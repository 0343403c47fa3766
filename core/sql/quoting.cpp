#include "core/sql/quoting.h"

#include "core/sql/keywords.h"

namespace lockscope::sql {

std::string quoteName(std::string_view name)
{
    return fmt::format("`{}`", replaceAll(name, "`", "``"));
}

std::string writeName(std::string_view name)
{
    const bool plain = !name.empty() && !isDigit(name[0]) && name[0] != '$' &&
                       std::ranges::all_of(name, [](char c) { return isWordByte(c) && isAscii(c); });
    return plain && !isReserved(name) ? std::string(name) : quoteName(name);
}

std::string quoteString(std::string_view text)
{
    // Backslashes mean different things under different SQL modes; hex means the same under all.
    if (text.find_first_of(std::string_view("\\\0", 2)) != std::string_view::npos)
        return fmt::format("_utf8mb4 x'{}'", toHex(text));
    return fmt::format("'{}'", replaceAll(text, "'", "''"));
}

} // namespace lockscope::sql
