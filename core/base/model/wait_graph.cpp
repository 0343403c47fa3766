#include "core/base/model/wait_graph.h"

#include "core/base/model/conflict.h"

#include <map>
#include <set>
#include <unordered_map>

namespace lockscope {
namespace {

/// Among waiting requests only the order of arrival says who is behind whom.
bool isAhead(const Lock& other, const Lock& request)
{
    return other.granted || other.paused || request.kind == LockKind::Metadata ||
           (other.order > 0 && other.order < request.order);
}

class CycleSearch {
public:
    explicit CycleSearch(const std::vector<Wait>& waits)
    {
        for (const auto& wait : waits)
            if (!wait.blocker.empty())
                m_blockers[wait.waiter].push_back(wait.blocker);
    }

    Strings from(const std::string& session)
    {
        if (const auto seen = std::ranges::find(m_path, session); seen != m_path.end())
            return {seen, m_path.end()};
        if (!m_visited.insert(session).second)
            return {};
        m_path.push_back(session);
        for (const auto& blocker : m_blockers[session])
            if (auto cycle = from(blocker); !cycle.empty())
                return cycle;
        m_path.pop_back();
        return {};
    }

private:
    std::map<std::string, Strings> m_blockers;
    std::set<std::string> m_visited;
    Strings m_path;
};

/// Finds, or deduces, the lock of `next` that the request waits for. A cycle guarantees that there is one.
Wait waitForMember(Frame& frame, int request, const std::string& next, bool deduce)
{
    const Lock wanted = *frame.lock(request);
    const auto resource = wanted.resource();
    Wait wait{wanted.session, next, request};
    for (int i = 0; i < std::ssize(frame.locks); ++i) {
        const auto& other = *frame.lock(i);
        // Without record dumps, a held lock names only its page.
        const bool samePlace =
            other.resource() == resource ||
            (!other.key.known() && other.container() == wanted.container() && other.page == wanted.page);
        if (other.session == next && samePlace && mustWait(wanted, other) && (wait.obstacle < 0 || other.granted))
            wait.obstacle = i;
    }
    if (wait.obstacle < 0 && !deduce)
        wait.blocker.clear();
    return wait;
}

} // namespace

std::vector<Wait> deriveWaits(const Locks& locks)
{
    std::unordered_map<std::string, std::vector<int>> queues;
    for (const auto& lock : locks)
        if (!lock.granted && !lock.paused)
            queues[lock.resource()];
    if (queues.empty())
        return {};
    for (std::size_t i = 0; i < locks.size(); ++i)
        if (const auto queue = queues.find(locks[i].resource()); queue != queues.end())
            queue->second.push_back(static_cast<int>(i));

    std::vector<Wait> waits;
    for (std::size_t i = 0; i < locks.size(); ++i) {
        const auto& request = locks[i];
        if (request.granted || request.paused)
            continue;
        std::map<std::string, int> obstacles;
        for (const int position : queues[request.resource()]) {
            const auto& other = locks[static_cast<std::size_t>(position)];
            if (isAhead(other, request) && mustWait(request, other) &&
                (other.granted || !obstacles.contains(other.session)))
                obstacles[other.session] = position;
        }
        for (const auto& [blocker, obstacle] : obstacles)
            waits.push_back({request.session, blocker, static_cast<int>(i), obstacle});
        if (obstacles.empty())
            waits.push_back({request.session, "", static_cast<int>(i)});
    }
    return waits;
}

Strings findCycle(const std::vector<Wait>& waits)
{
    CycleSearch search(waits);
    for (const auto& wait : waits)
        if (auto cycle = search.from(wait.waiter); !cycle.empty())
            return cycle;
    return {};
}

bool onCycle(const Wait& wait, const Strings& cycle)
{
    const auto at = std::ranges::find(cycle, wait.waiter);
    return at != cycle.end() && wait.blocker == (at + 1 == cycle.end() ? cycle.front() : *(at + 1));
}

Frame frameOfDeadlock(const Deadlock& deadlock)
{
    Frame frame;
    const auto& members = deadlock.transactions;
    std::vector<int> requests;
    for (const auto& member : members) {
        const bool victim = deadlock.victim == std::ssize(frame.sessions) + 1;
        frame.sessions.push_back({member.session, member.waits ? Activity::Waiting : Activity::Running, true, victim,
                                  member.step, member.sql, "", member.account});
        frame.locks.insert(frame.locks.end(), member.holds.begin(), member.holds.end());
        requests.push_back(member.waits ? static_cast<int>(frame.locks.size()) : -1);
        if (member.waits)
            frame.locks.push_back(*member.waits);
    }
    for (const auto& lock : deadlock.bystanders) {
        frame.locks.push_back(lock);
        if (!frame.session(lock.session))
            frame.sessions.push_back({lock.session, Activity::Idle, true});
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (requests[i] < 0)
            continue;
        // The cycle's own order is a fact; which member blocks which is left to the locks where they tell.
        std::optional<Wait> listed;
        for (std::size_t ahead = 1; ahead < members.size() && !listed; ++ahead)
            if (auto wait = waitForMember(frame, requests[i], members[(i + ahead) % members.size()].session, false);
                wait.obstacle >= 0)
                listed = wait;
        // In half a report, MariaDB's list of conflicting locks is all that shows the other side.
        for (std::size_t other = 0; members.size() == 1 && other < deadlock.bystanders.size() && !listed; ++other)
            if (auto wait = waitForMember(frame, requests[i], deadlock.bystanders[other].session, false);
                wait.obstacle >= 0)
                listed = wait;
        frame.waits.push_back(
            listed ? *listed
                   : waitForMember(frame, requests[i], members[(i + 1) % members.size()].session, members.size() > 1));
    }
    frame.notes = deadlock.caveats;
    return frame;
}

} // namespace lockscope
