#include "core/input/report/cycle_finder.h"

namespace lockscope {

std::vector<std::size_t> CycleFinder::closings(std::size_t first, std::size_t& reach) const
{
    constexpr std::size_t enoughChoices = 4;
    std::vector<std::size_t> lengths;
    for (reach = 1; first + reach < count && lengths.size() < enoughChoices; ++reach) {
        const auto last = first + reach;
        bool goesOn = waitsFor(last - 1, last);
        for (auto member = first; goesOn && member < last; ++member)
            goesOn = !isSame(member, last);
        if (!goesOn)
            break;
        if (waitsFor(last, first))
            lengths.push_back(reach + 1);
    }
    return lengths;
}

CycleFinder::Chain CycleFinder::from(std::size_t first) const
{
    std::size_t reach = 0;
    const auto lengths = closings(first, reach);
    if (lengths.size() < 2)
        return {lengths.empty() ? reach : lengths.front(), reach, !lengths.empty()};
    // On a hot row a chain can seem to close early. The true end is followed by another whole cycle.
    const auto* best = findIf(lengths, [&](std::size_t length) {
        std::size_t ignored = 0;
        return first + length == count || !closings(first + length, ignored).empty();
    });
    return {best ? *best : lengths.front(), reach, true};
}

} // namespace lockscope
