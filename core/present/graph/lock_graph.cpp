#include "core/present/graph/lock_graph.h"

#include "core/base/model/describe.h"
#include "core/base/model/wait_graph.h"

#include <set>
#include <unordered_map>

namespace lockscope {
namespace {

constexpr std::size_t mostSessionNodes = 10;
constexpr std::size_t mostClusters = 16;
constexpr std::size_t mostContested = 20;
constexpr std::size_t comfortableRecords = 9;
constexpr std::size_t mostQuietRecords = 3;

std::string resourceLabel(const Lock& lock, const Catalog& catalog)
{
    switch (lock.kind) {
    case LockKind::Table:
    case LockKind::AutoInc: return say("the whole table");
    case LockKind::Metadata: return say("the table's definition");
    case LockKind::User: return say("named lock");
    default: break;
    }
    if (lock.key.supremum)
        return lock.innerPage ? say("end of a page (supremum)") : say("end of the index (supremum)");
    return keyText(lock.key, fieldsOf(lock, catalog), true);
}

/// Whether the two differ only in their records. A large frame is mostly long runs of such locks.
bool alike(const Lock& a, const Lock& b)
{
    return a.kind == b.kind && a.granted == b.granted && a.inferred == b.inferred && a.paused == b.paused &&
           a.key.supremum == b.key.supremum && a.mode == b.mode && a.session == b.session && a.sameContainer(b);
}

class GraphBuilder {
public:
    GraphBuilder(const Frame& frame, const Catalog& catalog, bool exclusiveOnly)
        : m_frame(frame), m_catalog(catalog), m_shown(shownLocks(frame, exclusiveOnly)), m_cycle(findCycle(frame.waits))
    {
    }

    LockGraph build()
    {
        addSessions();
        surveyLocks();
        chooseSingles();
        for (const bool contested : {true, false})
            for (int i = 0; i < std::ssize(m_frame.locks); ++i)
                if (const auto& id = m_ids[static_cast<std::size_t>(i)];
                    !id.empty() && m_contested.contains(id) == contested)
                    addLock(i, id);
        for (auto& [resource, ids] : m_folded) {
            std::ranges::sort(ids);
            ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
            m_graph.resources[resource].label = foldLabel(resource, ids.size());
        }
        for (const auto& wait : m_frame.waits)
            addWait(wait);
        numberArrows();
        return std::move(m_graph);
    }

private:
    /// Those on the cycle matter most, then those that block without waiting, then the waiters.
    void addSessions()
    {
        auto names = mapped(m_frame.sessions, &SessionState::name);
        std::set<std::string> known(names.begin(), names.end());
        for (const auto& lock : m_frame.locks)
            if (!known.contains(lock.session))
                names.push_back(*known.insert(lock.session).first);
        // By name, so that each keeps its side whichever goes first.
        std::ranges::sort(names, {},
                          [](const std::string& name) { return std::pair(name.size(), std::string_view(name)); });
        std::set<std::string> waiters;
        std::set<std::string> blockers;
        for (const auto& wait : m_frame.waits) {
            waiters.insert(wait.waiter);
            blockers.insert(wait.blocker);
        }
        auto ranked = names;
        std::ranges::stable_sort(ranked, {}, [&](const std::string& name) {
            return has(m_cycle, name) ? 0 : waiters.contains(name) ? 2 : blockers.contains(name) ? 1 : 3;
        });
        ranked.resize(std::min(ranked.size(), mostSessionNodes));
        for (const auto& name : names) {
            if (!has(ranked, name))
                continue;
            const auto* state = m_frame.session(name);
            m_sessions[name] = m_graph.sessions.size();
            m_graph.sessions.push_back({name, state ? activityName(*state) : "", false, has(m_cycle, name)});
        }
        if (names.size() > ranked.size())
            m_graph.sessions.push_back({say("{} more", names.size() - ranked.size()), say("sessions"), true});
    }

    std::size_t sessionNode(const std::string& name) const
    {
        const auto found = m_sessions.find(name);
        return found == m_sessions.end() ? m_graph.sessions.size() - 1 : found->second;
    }

    std::optional<std::size_t>& arrowOf(int position) { return m_arrowOfLock[static_cast<std::size_t>(position)]; }

    void surveyLocks()
    {
        m_ids.resize(m_frame.locks.size());
        m_arrowOfLock.resize(m_ids.size());
        for (std::size_t i = 0; i < m_ids.size(); ++i)
            if (m_shown[i])
                m_ids[i] = m_frame.locks[i].resource();
        for (const bool cycleOnly : {true, false}) {
            for (const auto& wait : m_frame.waits) {
                if (wait.request < 0 || (cycleOnly && !onCycle(wait, m_cycle)) || m_contested.size() >= mostContested)
                    continue;
                const auto& id = m_ids[static_cast<std::size_t>(wait.request)];
                m_contested.insert(id);
                // A report without record dumps names only the page of the lock that is in the way.
                if (const auto* obstacle = m_frame.lock(wait.obstacle); obstacle && !obstacle->key.known())
                    m_ids[static_cast<std::size_t>(wait.obstacle)] = id;
            }
        }
        for (std::size_t i = 0; i < m_ids.size(); ++i)
            if (m_shown[i] && m_frame.locks[i].paused)
                m_contested.insert(m_ids[i]);
    }

    /// A session's locks in an index show one by one while they are few, however many another session has there.
    void chooseSingles()
    {
        std::map<std::pair<std::size_t, std::string>, std::set<std::string>> quiet;
        const Lock* crowded = nullptr;
        for (std::size_t i = 0; i < m_ids.size(); ++i) {
            const auto& lock = m_frame.locks[i];
            if (!m_shown[i] || (crowded && alike(*crowded, lock)) || m_contested.contains(m_ids[i]))
                continue;
            if (auto& ids = quiet[{sessionNode(lock.session), lock.container()}]; ids.size() <= mostQuietRecords)
                ids.insert(m_ids[i]);
            else
                crowded = &lock;
        }
        for (std::size_t size = 1; size <= mostQuietRecords; ++size)
            for (const auto& each : quiet)
                if (each.second.size() == size && m_singles.size() + m_contested.size() + size <= comfortableRecords)
                    m_singles.insert(each.second.begin(), each.second.end());
    }

    std::optional<std::size_t> clusterNode(const std::string& name)
    {
        const auto at = static_cast<std::size_t>(std::ranges::find(m_graph.clusters, name) - m_graph.clusters.begin());
        if (at == mostClusters)
            return std::nullopt;
        if (at == m_graph.clusters.size())
            m_graph.clusters.push_back(name);
        return at;
    }

    void addLock(int position, const std::string& id)
    {
        const auto& lock = *m_frame.lock(position);

        const bool contested = m_contested.contains(id);
        const bool folds = !contested && !m_singles.contains(id);
        if (folds && m_lastFolded >= 0 && alike(*m_frame.lock(m_lastFolded), lock)) {
            auto& arrow = m_graph.arrows[*(arrowOf(position) = arrowOf(m_lastFolded))];
            ++arrow.count;
            m_folded[arrow.resource].push_back(std::hash<std::string>()(id));
            return;
        }
        const auto& key = folds ? "\x1e" + lock.container() : id;
        if (!m_resources.contains(key)) {
            const auto cluster = clusterNode(placeName(lock));
            if (!cluster) {
                ++m_graph.omitted;
                return;
            }
            m_resources[key] = m_graph.resources.size();
            m_graph.resources.push_back({*cluster, resourceLabel(lock, m_catalog), folds ? "" : id, contested});
        }
        const auto resource = m_resources[key];
        if (folds) {
            m_folded[resource].push_back(std::hash<std::string>()(id));
            m_lastFolded = position;
        }
        arrowOf(position) =
            addArrow({sessionNode(lock.session), resource, modeName(lock), position, 1, 0, !lock.granted});
    }

    std::size_t addArrow(LockGraph::Arrow arrow)
    {
        const auto [known, isNew] =
            m_arrows.try_emplace({arrow.session, arrow.resource, arrow.label, arrow.waits}, m_graph.arrows.size());
        if (isNew)
            m_graph.arrows.push_back(std::move(arrow));
        else if (arrow.lock >= 0)
            ++m_graph.arrows[known->second].count;
        return known->second;
    }

    std::string foldLabel(std::size_t resource, std::size_t records) const
    {
        const auto cluster = m_graph.resources[resource].cluster;
        const bool alone = std::ranges::count(m_graph.resources, cluster, &LockGraph::Resource::cluster) == 1;
        return alone || records == 1 ? counted(records, "record", "records") : say("{} more records", records);
    }

    /// Where the server hides one end of a wait, an arrow that says so takes its place.
    void addWait(const Wait& wait)
    {
        if (!m_sessions.contains(wait.waiter))
            return;
        std::size_t request = 0;
        if (const auto drawn = wait.request < 0 ? std::nullopt : arrowOf(wait.request)) {
            request = *drawn;
        } else if (const auto cluster = wait.request < 0 ? clusterNode(say("Not listed")) : std::nullopt) {
            const auto [known, isNew] = m_resources.try_emplace("\x1d" + wait.blocker, m_graph.resources.size());
            if (isNew)
                m_graph.resources.push_back({*cluster, say("some lock"), "", true});
            request = addArrow({sessionNode(wait.waiter), known->second, say("waits"), -1, 1, 0, true});
        } else {
            return;
        }
        if (!m_sessions.contains(wait.blocker))
            return;
        const auto resource = m_graph.arrows[request].resource;
        const auto listed = wait.obstacle < 0 ? std::nullopt : arrowOf(wait.obstacle);
        const auto obstacle = listed ? *listed : addArrow({sessionNode(wait.blocker), resource, say("not listed")});
        if (onCycle(wait, m_cycle))
            m_graph.arrows[request].onCycle = m_graph.arrows[obstacle].onCycle = m_graph.resources[resource].onCycle =
                true;
    }

    void numberArrows()
    {
        const auto orderOf = [&](const LockGraph::Arrow& arrow) {
            return arrow.lock >= 0 && (m_cycle.empty() || arrow.onCycle) ? m_frame.lock(arrow.lock)->order : 0;
        };
        std::set<int> orders;
        for (const auto& arrow : m_graph.arrows)
            if (orderOf(arrow) > 0)
                orders.insert(orderOf(arrow));
        for (auto& arrow : m_graph.arrows)
            if (orderOf(arrow) > 0)
                arrow.number = static_cast<int>(std::distance(orders.begin(), orders.find(orderOf(arrow)))) + 1;
    }

    const Frame& m_frame;
    const Catalog& m_catalog;
    std::vector<bool> m_shown;
    Strings m_cycle;
    LockGraph m_graph;
    Strings m_ids; ///< The resource at which each shown lock is drawn.
    std::set<std::string> m_contested;
    std::set<std::string> m_singles;
    std::unordered_map<std::string, std::size_t> m_sessions;
    std::unordered_map<std::string, std::size_t> m_resources;
    std::map<std::size_t, std::vector<std::size_t>> m_folded; ///< The hashes of each fold's records.
    int m_lastFolded = -1;
    std::map<std::tuple<std::size_t, std::size_t, std::string, bool>, std::size_t> m_arrows;
    std::vector<std::optional<std::size_t>> m_arrowOfLock;
};

} // namespace

std::vector<bool> shownLocks(const Frame& frame, bool exclusiveOnly)
{
    auto shown = mapped(frame.locks, [&](const Lock& lock) {
        return !lock.granted || (!lock.routine() && (!exclusiveOnly || lock.exclusive()));
    });
    for (const auto& wait : frame.waits)
        for (const int position : {wait.request, wait.obstacle})
            if (position >= 0)
                shown.at(static_cast<std::size_t>(position)) = true;
    return shown;
}

LockGraph buildLockGraph(const Frame& frame, const Catalog& catalog, bool exclusiveOnly)
{
    return GraphBuilder(frame, catalog, exclusiveOnly).build();
}

} // namespace lockscope
