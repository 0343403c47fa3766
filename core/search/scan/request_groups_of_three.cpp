#include "core/search/scan/overlap.h"
#include "core/search/scan/renaming.h"
#include "core/search/scan/request_groups.h"

namespace lockscope::scan {
namespace {

/// The first line, if it inserts one row. A request that has done anything before may have seen the row, or be guarded.
const Line* blindInsert(const Request& request)
{
    const auto* line = findIf(request.lines, [](const Line& each) { return !each.tables.empty(); });
    return line && line->logged->verb == sql::Verb::Insert && !line->logged->upsert &&
                   line->logged->insertRows.size() == 1
               ? line
               : nullptr;
}

/// The line with which the holder takes the key in a way that it then gives up.
const Line* passingHold(const Profile& holder, const Request& run, const Table* table)
{
    const auto writes = [&](const Line& line) { return line.logged->writes() && has(line.tables, table); };
    const auto* line = findIf(run.lines, writes);
    if (!line || run.autocommits() || std::ranges::count_if(run.lines, writes) > 1)
        return nullptr;
    // After a last INSERT, the rollback may only mean that it failed.
    const bool undone =
        line->logged->inserts() && holder.shape->rolledBack > 0 && line != &run.lines.back() && !line->meetsDuplicate;
    return undone || line->logged->verb == sql::Verb::Delete ? line : nullptr;
}

/// The values of the first unique key that the line names whole.
std::vector<Entity> uniqueKeyIn(const Line& line, const Table& table)
{
    for (const auto& index : table.indexes) {
        std::vector<Entity> key;
        for (const auto& name : index.columns())
            if (const auto* slot = findIf(
                    line.slots, [&](const Slot& each) { return each.isKey() && each.column == table.column(name); }))
                key.push_back(slot->entity);
        if (index.unique && key.size() == index.parts.size())
            return key;
    }
    return {};
}

} // namespace

std::vector<RequestGroup> groupsOfRing(const std::array<const Profile*, 3>& profiles, const Application& application)
{
    constexpr std::size_t mostLogged = 3;
    const auto keys = mapped(profiles, [](const Profile* each) { return mapped(each->runs, &Request::mentions); });
    const auto meet = [](const Keys& a, const Keys& b) { return !Overlap(a, b).shared.empty(); };
    std::vector<RequestGroup> groups;
    for (std::size_t i = 0; i < keys[0].size() && groups.size() < mostLogged; ++i) {
        const auto before = groups.size();
        for (std::size_t j = 0; j < keys[1].size() && groups.size() == before; ++j) {
            const auto* third =
                meet(keys[0][i], keys[1][j])
                    ? findIf(keys[2],
                             [&](const Keys& each) { return meet(each, keys[0][i]) && meet(each, keys[1][j]); })
                    : nullptr;
            if (third)
                groups.push_back({{profiles[0]->runs[i], profiles[1]->runs[j],
                                   profiles[2]->runs[static_cast<std::size_t>(third - keys[2].data())]}});
        }
    }
    RequestGroup group{mapped(profiles, [](const Profile* each) { return each->runs.front(); })};
    const auto pools = mapped(profiles, [&](const Profile* each) { return KeyPool(*each, application.domains); });
    for (std::size_t later = 1; later < profiles.size(); ++later)
        for (std::size_t earlier = 0; earlier < later; ++earlier)
            for (const auto& domain :
                 domainsInBoth(group.requests[earlier].mentions(), group.requests[later].mentions()))
                if (!pools[later].moveOnto(group.requests[later], domain, group.requests[earlier].mentions(), 0))
                    pools[earlier].moveOnto(group.requests[earlier], domain, group.requests[later].mentions(), 0);
    groups.push_back(std::move(group));
    std::erase_if(groups, [&](const RequestGroup& each) { return contradict(each.needs(application)); });
    return groups;
}

bool couldQueue(const Profile& holder, const Profile& inserter)
{
    const auto* insert = blindInsert(inserter.runs.front());
    return insert && !uniqueKeyIn(*insert, *insert->tables.front()).empty() &&
           passingHold(holder, holder.runs.front(), insert->tables.front());
}

std::vector<RequestGroup> groupsOfQueue(const Profile& holder, const Profile& inserter)
{
    std::set<std::vector<Entity>> inserted;
    for (auto waiter : inserter.runs) {
        const auto* insert = blindInsert(waiter);
        const auto key = insert ? uniqueKeyIn(*insert, *insert->tables.front()) : std::vector<Entity>{};
        if (key.empty() || inserted.insert(key).second)
            continue;
        for (auto run : holder.runs) {
            const auto* hold = passingHold(holder, run, insert->tables.front());
            if (!hold || uniqueKeyIn(*hold, *insert->tables.front()) != key)
                continue;
            const bool deletes = hold->logged->verb == sql::Verb::Delete;
            run.ending = deletes ? trace::Ending::Commit : trace::Ending::Rollback;
            waiter.lines[static_cast<std::size_t>(insert - waiter.lines.data())].meetsDuplicate = deletes;
            return {{{run, waiter, waiter}}};
        }
    }
    return {};
}

} // namespace lockscope::scan
