#include "core/base/model/coverage.h"

#include <array>

namespace lockscope {

std::string_view verdictName(Verdict verdict)
{
    constexpr std::array names{"pending", "proven", "conditional", "refuted", "untested"};
    return names.at(static_cast<std::size_t>(verdict));
}

void Coverage::add(const Coverage& other)
{
    for (const auto& gap : other.gaps)
        addOnce(gaps, gap);
    for (const auto& assumption : other.assumptions)
        addOnce(assumptions, assumption);
}

Verdict Coverage::verdict() const
{
    return !complete() ? Verdict::Untested : conditions().empty() ? Verdict::Proven : Verdict::Conditional;
}

Strings Coverage::reasons(std::optional<Gap::Kind> only) const
{
    Strings texts;
    for (const auto& gap : gaps)
        if (gap.kind == only.value_or(gap.kind))
            texts.push_back(gap.reason);
    return texts;
}

Strings Coverage::conditions() const
{
    Strings texts;
    for (const auto& assumption : assumptions)
        if (assumption.kind != Assumption::Kind::Reading)
            texts.push_back(assumption.text);
    return texts;
}

} // namespace lockscope
