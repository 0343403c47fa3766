#include "core/live/capture/wait_costs.h"

#include "core/base/model/describe.h"
#include "core/sql/fingerprint.h"

namespace lockscope {
namespace {

std::string stretchOf(const Lock& request, const Catalog& catalog)
{
    if (!request.onRecord())
        return modeName(request);
    if (request.key.supremum)
        return say("the gap at the end");
    const auto key = keyText(request.key, fieldsOf(request, catalog), true);
    return request.kind == LockKind::InsertIntention ? say("the gap before {}", key) : key;
}

} // namespace

std::vector<WaitCost> WaitCosts::worstOf(const Costs& costs, std::size_t count)
{
    auto all = mapped(costs, [](const auto& entry) { return &entry.second; });
    std::ranges::stable_sort(all, std::greater(), &WaitCost::seconds);
    all.resize(std::min(all.size(), count));
    return mapped(all, [](const WaitCost* cost) { return *cost; });
}

void WaitCosts::charge(Costs& costs, const WaitCost& cost)
{
    constexpr std::size_t mostKept = 2000;
    if (costs.size() >= mostKept)
        for (const auto& kept : worstOf(std::exchange(costs, {}), mostKept / 2))
            costs[{kept.name, kept.detail}] = kept;
    auto& total = costs.try_emplace({cost.name, cost.detail}, WaitCost{cost.name, cost.detail}).first->second;
    total.seconds += cost.seconds;
    total.waits += cost.waits;
}

void WaitCosts::add(const Frame& frame, const Catalog& catalog, const std::map<std::string, Share>& shares)
{
    std::map<std::string, std::vector<const Wait*>> byWaiter;
    for (const auto& wait : frame.waits)
        if (shares.contains(wait.waiter))
            byWaiter[wait.waiter].push_back(&wait);
    for (const auto& [waiter, waits] : byWaiter) {
        const auto& share = shares.at(waiter);
        const auto count = share.isNew ? 1U : 0U;
        for (const auto* wait : waits)
            charge(m_statements, {wait->likelyCause.empty() ? say("(a statement that was not seen)")
                                                            : sql::fingerprint(wait->likelyCause),
                                  "", share.seconds / static_cast<double>(waits.size()), count});
        if (const auto* request = frame.lock(waits.front()->request))
            charge(m_ranges, {placeName(*request), stretchOf(*request, catalog), share.seconds, count});
    }
}

} // namespace lockscope
