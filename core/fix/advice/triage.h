#pragma once

#include "core/base/model/recording.h"

#include <unordered_map>
#include <unordered_set>

namespace lockscope {

/// Whether one of the others is the same kind, as in an earlier log. One habit of the code waits at now one index and
/// now another, so only the statements count.
inline bool isAmong(const DeadlockGroup& group, const std::vector<DeadlockGroup>& others)
{
    return std::ranges::any_of(others, [&](const DeadlockGroup& each) {
        return std::ranges::is_permutation(each.statements, group.statements);
    });
}

inline std::vector<DeadlockGroup> kindsGone(std::vector<DeadlockGroup> earlier, const std::vector<DeadlockGroup>& now)
{
    std::erase_if(earlier, [&](const DeadlockGroup& each) { return isAmong(each, now); });
    return earlier;
}

/// Sorts a stream of deadlocks into groups by shape, and counts a deadlock that comes twice only once.
class Triage {
public:
    /// With `examplesOnly` it keeps a few deadlocks of each group, and otherwise all.
    explicit Triage(bool examplesOnly) : m_examplesOnly(examplesOnly) {}

    /// All that it takes to count a deadlock.
    struct Sighting {
        std::size_t identity = 0;
        std::string shape;
        std::string time;
    };
    static Sighting sight(const Deadlock& deadlock);

    void add(Deadlock deadlock);
    /// Counts all of them, or none if any is wanted as an example. Says which.
    bool addUnlessWanted(const std::vector<Sighting>& sightings);
    /// Counts a deadlock that is known to be new, and keeps nothing of it. Gives its group's position in `groups`.
    std::size_t tally(const Deadlock& deadlock);
    /// In the order in which they were first met.
    const std::vector<DeadlockGroup>& groups() const { return m_groups; }
    /// The groups of deadlocks that are known to be distinct, with the largest first.
    static std::vector<DeadlockGroup> groupsOf(const std::vector<Deadlock>& deadlocks);
    /// Sets the recording's deadlocks, and its groups with the largest first. Patterns are left to the caller.
    void moveInto(Recording& recording);

private:
    void count(Deadlock deadlock);
    DeadlockGroup& groupOf(const Deadlock& deadlock);
    bool wantsExample(const DeadlockGroup& group) const;
    void countAt(DeadlockGroup& group, const std::string& time);

    bool m_examplesOnly;
    std::unordered_set<std::size_t> m_seen;
    std::unordered_map<std::string, std::size_t> m_groupByShape;
    std::vector<DeadlockGroup> m_groups;
    std::vector<Deadlock> m_kept;
    std::size_t m_timeLength = std::string_view("YYYY-MM-DD HH:MM").size();
    std::size_t m_timeSlots = 0;
    bool m_overflowed = false;
};

} // namespace lockscope
