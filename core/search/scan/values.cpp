#include "core/search/scan/values.h"

#include "core/sql/lexer.h"

namespace lockscope::scan {

std::string valueOf(std::string_view literal)
{
    const auto token = sql::tokenAt(literal, 0);
    return token.kind == sql::TokenKind::String ? token.value() : std::string(literal);
}

bool sortsBefore(const std::string& a, const std::string& b)
{
    const auto first = toNumber<std::int64_t>(a);
    const auto second = toNumber<std::int64_t>(b);
    if (first && second)
        return *first < *second;
    return first || second ? first.has_value() : std::pair(lower(a), a) < std::pair(lower(b), b);
}

} // namespace lockscope::scan
