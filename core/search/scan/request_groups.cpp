#include "core/search/scan/request_groups.h"

#include "core/search/scan/overlap.h"
#include "core/search/scan/renaming.h"

namespace lockscope::scan {
namespace {

constexpr std::size_t mostLoggedGroups = 12;
constexpr std::size_t mostAlteredGroups = 10;
constexpr std::size_t runsToAlter = 3;
constexpr int choicesOfKeys = 3;
/// When this many runs meet others on some keys, the log shows in which ways they can.
constexpr std::size_t runsThatSettle = 12;
/// Fewer runs than this may all be sorted by chance.
constexpr std::size_t runsThatShowAnOrder = 5;

struct Candidate {
    Overlap overlap;
    std::size_t first = 0;
    std::size_t second = 0;
    std::optional<RequestGroup> altered;
};

/// The likeliest first, and one of every form before a second of any.
void keepBest(std::vector<Candidate>& candidates, std::size_t most, int ofEachForm)
{
    std::ranges::stable_sort(candidates, {}, [](const Candidate& each) {
        return std::tuple(!each.overlap.crosswise, each.overlap.shared.size(), each.first + each.second);
    });
    // Crosswise forms are many, and must leave room for the others.
    std::map<std::set<std::string>, int> seen;
    std::array<std::size_t, 2> forms{};
    std::multimap<std::pair<int, std::size_t>, Candidate> ranked;
    for (auto& candidate : candidates)
        if (const int repeats = seen[candidate.overlap.form]++; repeats < ofEachForm)
            ranked.emplace(std::pair(repeats, forms.at(candidate.overlap.crosswise ? 1 : 0)++), std::move(candidate));
    candidates.clear();
    for (auto& [rank, candidate] : ranked)
        if (candidates.size() < most)
            candidates.push_back(std::move(candidate));
}

/// The order in which each run of a template takes its keys.
using RunOrders = std::vector<std::map<std::string, Direction>>;

/// The shortest run of each way to order keys. Then the shortest with each key that those lack, as where they have
/// NULL, and with each peculiarity.
std::vector<std::size_t> variedRuns(const Profile& profile, const RunOrders& orders,
                                    const std::vector<Strings>& peculiarities)
{
    std::map<RunOrders::value_type, std::size_t> firsts;
    for (std::size_t i = 0; i < orders.size(); ++i)
        firsts.try_emplace(orders[i], i);
    auto runs = mapped(firsts, [](const auto& each) { return each.second; });
    std::ranges::sort(runs);
    runs.resize(std::min(runs.size(), runsToAlter + 1));
    std::set<std::string> traits;
    const auto addsTraits = [&](std::size_t run) {
        const auto known = traits.size();
        traits.insert(peculiarities[run].begin(), peculiarities[run].end());
        for (const auto& line : profile.runs[run].lines)
            for (const auto& slot : line.slots)
                if (slot.isKey() && line.locks)
                    traits.insert("key " + slot.name);
        return traits.size() > known;
    };
    std::ranges::for_each(runs, addsTraits);
    for (std::size_t i = 0; i < orders.size() && runs.size() < 2 * (runsToAlter + 1); ++i)
        if (addsTraits(i))
            runs.push_back(i);
    return runs;
}

/// Whether it takes keys the other way round than nearly all runs do. Those then say nothing about what it can meet.
bool takesRareOrder(const RunOrders& all, std::size_t run)
{
    return std::ranges::any_of(all[run], [&](const auto& own) {
        const auto usualWay = [&](Direction way) {
            const auto several = std::ranges::count_if(all, [&](const auto& each) { return each.contains(own.first); });
            const auto sorted = std::ranges::count_if(
                all, [&](const auto& each) { return each.contains(own.first) && each.at(own.first) == way; });
            return own.second != way && sorted * 10 >= several * 9;
        };
        return usualWay(Direction::Ascending) || usualWay(Direction::Descending);
    });
}

/// For each run, each with `role` in front.
std::vector<Strings> peculiaritiesOf(const Profile& profile, const std::string& role, const Catalog& catalog)
{
    return mapped(profile.runs, [&](const Request& run) {
        return mapped(run.peculiarities(catalog), [&](const std::string& each) { return role + each; });
    });
}

/// None, all, all but one, and each one and two.
std::set<Strings> subsetsOf(Strings domains)
{
    constexpr std::size_t mostDomains = 6;
    std::set<Strings> subsets{{}, domains};
    domains.resize(std::min(domains.size(), mostDomains));
    for (std::size_t i = 0; i < domains.size(); ++i) {
        auto others = domains;
        std::erase(others, domains[i]);
        subsets.insert({others, {domains[i]}});
        for (std::size_t j = i + 1; j < domains.size(); ++j)
            subsets.insert(Strings{domains[i], domains[j]});
    }
    return subsets;
}

class PairGrouper {
public:
    PairGrouper(const Profile& a, const Profile& b, const Application& application)
        : m_a(a), m_b(b), m_application(application), m_poolA(a, application.domains), m_poolB(b, application.domains),
          m_peculiarA(peculiaritiesOf(a, "first ", *application.catalog)),
          m_peculiarB(peculiaritiesOf(b, "second ", *application.catalog))
    {
        const auto keysA = mapped(a.runs, &Request::mentions);
        const auto keysB = mapped(b.runs, &Request::mentions);
        for (std::size_t i = 0; i < keysA.size(); ++i)
            for (std::size_t j = &a == &b ? i + 1 : 0; j < keysB.size(); ++j)
                m_logged.push_back({overlapOf(keysA[i], keysB[j], i, j), i, j});
    }

    std::vector<RequestGroup> run()
    {
        auto logged = m_logged;
        keepBest(logged, 4 * mostLoggedGroups, 4);
        std::map<std::set<std::string>, int> forms;
        for (const auto& each : logged)
            if (auto& taken = forms[each.overlap.form];
                taken < (each.overlap.crosswise ? 2 : 1) && m_groups.size() < mostLoggedGroups)
                taken += add({{m_a.runs[each.first], m_b.runs[each.second]}}) ? 1 : 0;
        std::vector<Candidate> altered;
        const auto ordersA = mapped(m_a.runs, &Request::directions);
        const auto ordersB = mapped(m_b.runs, &Request::directions);
        const auto variedB = variedRuns(m_b, ordersB, m_peculiarB);
        for (const auto i : variedRuns(m_a, ordersA, m_peculiarA))
            for (const auto j : variedB)
                alter(i, j, takesRareOrder(ordersA, i) || takesRareOrder(ordersB, j), altered);
        std::erase_if(altered, [&](const Candidate& each) { return forms[each.overlap.form] > 0; });
        keepBest(altered, mostAlteredGroups, 1);
        for (auto& each : altered)
            if (each.altered)
                add(std::move(*each.altered));
        addNeighbours();
        const auto asDumped = m_groups;
        for (const auto rows : {OptionalRows::Missing, OptionalRows::Present})
            for (const auto& group : asDumped)
                if (std::ranges::any_of(group.requests, hasOptionalRows))
                    add({group.requests, rows});
        if (&m_a == &m_b)
            addReversed();
        return std::move(m_groups);
    }

private:
    /// Of the runs at these positions, with their keys as given.
    Overlap overlapOf(const Keys& a, const Keys& b, std::size_t i, std::size_t j) const
    {
        Overlap overlap(a, b);
        overlap.form.insert(m_peculiarA[i].begin(), m_peculiarA[i].end());
        overlap.form.insert(m_peculiarB[j].begin(), m_peculiarB[j].end());
        return overlap;
    }

    bool add(RequestGroup group)
    {
        separateFreshKeys(group.requests[1], group.requests[0]);
        shareVersions(group.requests[1], group.requests[0], m_b.runs);
        if (contradict(group.needs(m_application)))
            return false;
        m_groups.push_back(std::move(group));
        return true;
    }

    /// Whichever has fewer keys to move takes those of the other.
    bool bringTogether(RequestGroup& group, const std::string& domain, int choice) const
    {
        auto& a = group.requests[0];
        auto& b = group.requests[1];
        const auto ofA = m_poolA.movable(a, domain).size();
        const auto ofB = m_poolB.movable(b, domain).size();
        return ofB == 0 || (ofA > 0 && ofA < ofB) ? m_poolA.moveOnto(a, domain, b.mentionsIn(domain), choice)
                                                  : m_poolB.moveOnto(b, domain, a.mentionsIn(domain), choice);
    }

    /// Where one request changes its direction, the other gets just two of its keys. With the keys before those as
    /// well, the two would queue at the first.
    std::vector<RequestGroup> meetingsAtTurns(const RequestGroup& logged, std::size_t unsorted,
                                              const std::string& domain) const
    {
        const auto keys = logged.requests[unsorted].mentionsIn(domain);
        const auto rises = [&](std::size_t at) {
            return sortsBefore(keys[at - 1].entity.value, keys[at].entity.value);
        };
        std::vector<RequestGroup> groups;
        std::size_t turn = 2;
        while (turn < keys.size() && rises(turn) == rises(1))
            ++turn;
        for (int choice = 0; turn < keys.size() && choice < choicesOfKeys; ++choice) {
            for (const auto second : {turn - 1, turn}) {
                auto group = logged;
                if ((unsorted == 0 ? m_poolB : m_poolA)
                        .moveOnto(group.requests[1 - unsorted], domain, {keys[second - 1], keys[second]}, choice))
                    groups.push_back(std::move(group));
            }
        }
        return groups;
    }

    /// Whether the log shows that requests do not meet like this: it has many that meet on these keys, or all that
    /// share one of these keys also share another, which then guards it.
    bool logRulesOut(const Overlap& overlap, bool rareOrder)
    {
        const auto [known, isNew] = m_ruledOut.try_emplace({overlap.shared, rareOrder});
        if (!isNew)
            return known->second;
        std::set<std::size_t> firsts;
        std::set<std::size_t> seconds;
        std::map<std::string, std::size_t> sharing;
        std::map<std::pair<std::string, std::string>, std::size_t> sharingBoth;
        for (const auto& each : m_logged) {
            if (each.overlap.covers(overlap)) {
                firsts.insert(each.first);
                (&m_a == &m_b ? firsts : seconds).insert(each.second);
            }
            for (const auto& one : each.overlap.shared) {
                ++sharing[one.first];
                for (const auto& other : each.overlap.shared)
                    ++sharingBoth[{one.first, other.first}];
            }
        }
        const bool unguarded = std::ranges::any_of(sharingBoth, [&](const auto& entry) {
            const auto& [key, guard] = entry.first;
            return overlap.shared.contains(key) && !overlap.shared.contains(guard) && entry.second > 1 &&
                   entry.second == sharing[key] && sharing[guard] < m_logged.size();
        });
        const bool bothVary = &m_a == &m_b || std::min(firsts.size(), seconds.size()) * 3 >= runsThatSettle;
        return known->second =
                   unguarded || (bothVary && !rareOrder && firsts.size() + seconds.size() >= runsThatSettle);
    }

    void alter(std::size_t i, std::size_t j, bool rareOrder, std::vector<Candidate>& candidates)
    {
        const RequestGroup logged{{m_a.runs[i], m_b.runs[j]}};
        auto domains = domainsInBoth(logged.requests[0].mentions(), logged.requests[1].mentions());
        std::erase_if(domains, [&](const std::string& domain) {
            return m_poolA.movable(logged.requests[0], domain).empty() &&
                   m_poolB.movable(logged.requests[1], domain).empty();
        });
        const bool rare = rareOrder || !m_peculiarA[i].empty() || !m_peculiarB[j].empty();
        const auto offer = [&](const RequestGroup& group) {
            const auto overlap = overlapOf(group.requests[0].mentions(), group.requests[1].mentions(), i, j);
            const bool altered = has(mapped(group.requests, &Request::altered), true);
            if (!m_offered.contains(overlap.form) && !(altered && logRulesOut(overlap, rare)) &&
                !contradict(group.needs(m_application))) {
                m_offered.insert(overlap.form);
                candidates.push_back({overlap, i, j, group});
            }
        };
        for (const auto& domain : domains)
            for (std::size_t unsorted = 0; unsorted < 2; ++unsorted)
                std::ranges::for_each(meetingsAtTurns(logged, unsorted, domain), offer);
        for (const auto& subset : subsetsOf(domains)) {
            for (int choice = 0; choice < choicesOfKeys; ++choice) {
                auto group = logged;
                bool anotherWay = choice == 0;
                for (const auto& domain : subset)
                    if (bringTogether(group, domain, choice))
                        anotherWay = true;
                    else if (choice > 0)
                        bringTogether(group, domain, 0);
                if (!anotherWay)
                    break;
                offer(group);
                bool parted = false;
                for (const auto& domain : domains)
                    parted |= !has(subset, domain) && m_poolB.moveApart(group.requests[1], domain, group.requests[0]);
                if (parted)
                    offer(group);
            }
        }
    }

    /// Requests for keys that lie side by side share no row, but may share a gap.
    void addNeighbours()
    {
        RequestGroup group{{m_a.runs.front(), m_b.runs.front()}};
        const auto domains = domainsInBoth(group.requests[0].mentions(), group.requests[1].mentions());
        bool parted = false;
        for (const auto& domain : domains)
            bringTogether(group, domain, 0);
        for (const auto& domain : domains)
            parted |= m_poolB.moveApart(group.requests[1], domain, group.requests[0]);
        const auto inserts = [](const Request& request) {
            return findIf(request.lines, [](const Line& line) { return line.logged->inserts(); }) != nullptr;
        };
        const Overlap overlap(group.requests[0].mentions(), group.requests[1].mentions());
        if (parted && !overlap.crosswise && std::ranges::any_of(group.requests, inserts))
            add(std::move(group));
    }

    void addReversed()
    {
        // Two requests do not add the same new rows, as a test's fixtures would seem to.
        const auto onlyAdds = [](const Line& line) {
            const auto& logged = *line.logged;
            return !line.locks || (logged.plainInsert() && !has(mapped(line.tables, &Table::hasTriggers), true));
        };
        if (std::ranges::all_of(m_a.runs.front().lines, onlyAdds))
            return;
        for (const auto& sorted : m_a.runs.front().sorted) {
            const auto hasSeveral = [&](const Request& run) { return run.directions().contains(sorted.first); };
            const auto* run = findIf(m_a.runs, hasSeveral);
            if (!run || std::cmp_greater_equal(std::ranges::count_if(m_a.runs, hasSeveral), runsThatShowAnOrder))
                continue;
            if (RequestGroup group{.requests = {*run, *run}, .speculative = true};
                m_poolA.reverse(group.requests[1], sorted.first))
                add(std::move(group));
        }
    }

    const Profile& m_a;
    const Profile& m_b;
    const Application& m_application;
    KeyPool m_poolA;
    KeyPool m_poolB;
    std::vector<Strings> m_peculiarA;
    std::vector<Strings> m_peculiarB;
    std::vector<Candidate> m_logged;
    std::map<std::pair<std::map<std::string, int>, bool>, bool> m_ruledOut;
    std::set<std::set<std::string>> m_offered;
    std::vector<RequestGroup> m_groups;
};

} // namespace

std::vector<RequestGroup> groupsOfPair(const Profile& a, const Profile& b, const Application& application)
{
    return PairGrouper(a, b, application).run();
}

} // namespace lockscope::scan
