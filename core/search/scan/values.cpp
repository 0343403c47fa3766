#include "core/search/scan/values.h"

namespace lockscope::scan {

bool sortsBefore(const std::string& a, const std::string& b)
{
    const auto first = toNumber<std::int64_t>(a);
    const auto second = toNumber<std::int64_t>(b);
    if (first && second)
        return *first < *second;
    return first || second ? first.has_value() : std::pair(lower(a), a) < std::pair(lower(b), b);
}

} // namespace lockscope::scan
