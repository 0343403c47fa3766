#include "core/search/scan/overlap.h"

namespace lockscope::scan {

Overlap::Overlap(const Keys& a, const Keys& b)
{
    const Mention* latest = nullptr;
    for (const auto& key : a) {
        const auto* same = findIf(b, [&](const Mention& each) { return each.entity == key.entity; });
        if (!same || key.freedom == ValueFreedom::Fresh)
            continue;
        const bool several = ++shared[key.entity.domain] > 1;
        form.insert(fmt::format("{} {} {} {}", key.entity.domain, key.place, same->place, several));
        if (latest && same < latest) {
            crosswise = true;
            form.insert(latest->entity.domain + " " + key.entity.domain);
        }
        latest = std::max(latest, same);
    }
}

bool Overlap::covers(const Overlap& other) const
{
    return std::ranges::all_of(other.shared, [&](const auto& each) {
        return shared.contains(each.first) && shared.at(each.first) >= std::min(each.second, 2);
    });
}

Strings domainsInBoth(const Keys& a, const Keys& b)
{
    Strings domains;
    for (const auto& key : a)
        if (findIf(b, [&](const Mention& each) { return each.entity.domain == key.entity.domain; }))
            addOnce(domains, key.entity.domain);
    return domains;
}

} // namespace lockscope::scan
