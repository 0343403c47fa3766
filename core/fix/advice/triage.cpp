#include "core/fix/advice/triage.h"

#include "core/sql/fingerprint.h"

namespace lockscope {
namespace {

constexpr std::size_t examplesPerGroup = 10;
constexpr std::size_t mostExamples = 2000;
constexpr std::size_t mostShapes = 5000;
constexpr std::size_t mostTimeSlots = 20000;

/// A status and a log print one deadlock with different times, or none, but with the same ids.
std::size_t identityOf(const Deadlock& deadlock)
{
    constexpr std::size_t statementStart = 48;
    constexpr std::string_view label = "query id ";
    std::string identity;
    const std::string_view raw = deadlock.raw;
    for (auto at = raw.find(label); at != std::string_view::npos; at = raw.find(label, at))
        for (at += label.size(); at < raw.size() && isDigit(raw[at]); ++at)
            identity += raw[at];
    if (identity.empty())
        identity = deadlock.time;
    for (const auto& member : deadlock.transactions)
        identity.append(member.id)
            .append(std::to_string(member.thread))
            .append(squeeze(std::string_view(member.sql).substr(0, 4 * statementStart)), 0, statementStart);
    return std::hash<std::string>()(identity);
}

/// Which member the server prints first is chance, so the members are sorted.
std::string shapeOf(const Deadlock& deadlock)
{
    auto members = mapped(deadlock.transactions, [](const Transaction& member) {
        auto shape = sql::fingerprint(member.sql);
        if (const auto& lock = member.waits)
            for (const std::string_view part : {std::string_view(lock->table), std::string_view(lock->index),
                                                std::string_view(lock->mode), kindName(lock->kind)})
                shape.append("\x1f").append(part);
        return shape;
    });
    std::ranges::sort(members);
    return join(members, "\x1e");
}

} // namespace

void Triage::add(Deadlock deadlock)
{
    if (m_seen.insert(identityOf(deadlock)).second)
        count(std::move(deadlock));
}

Triage::Sighting Triage::sight(const Deadlock& deadlock)
{
    return {identityOf(deadlock), shapeOf(deadlock), deadlock.time};
}

bool Triage::addUnlessWanted(const std::vector<Sighting>& sightings)
{
    std::vector<DeadlockGroup*> groups;
    for (const auto& sighting : sightings) {
        const auto known = m_groupByShape.find(sighting.shape);
        if (known == m_groupByShape.end() || wantsExample(m_groups[known->second]))
            return false;
        groups.push_back(&m_groups[known->second]);
    }
    for (std::size_t i = 0; i < sightings.size(); ++i)
        if (m_seen.insert(sightings[i].identity).second)
            countAt(*groups[i], sightings[i].time);
    return true;
}

bool Triage::wantsExample(const DeadlockGroup& group) const
{
    return !m_examplesOnly || group.examples.empty() ||
           (group.examples.size() < examplesPerGroup && m_kept.size() < mostExamples);
}

std::vector<DeadlockGroup> Triage::groupsOf(const std::vector<Deadlock>& deadlocks)
{
    Triage triage(false);
    for (const auto& deadlock : deadlocks)
        triage.count(deadlock);
    Recording sorted;
    triage.moveInto(sorted);
    return std::move(sorted.groups);
}

std::size_t Triage::tally(const Deadlock& deadlock)
{
    auto& group = groupOf(deadlock);
    countAt(group, deadlock.time);
    return static_cast<std::size_t>(&group - m_groups.data());
}

void Triage::count(Deadlock deadlock)
{
    auto& group = m_groups[tally(deadlock)];
    if (wantsExample(group)) {
        group.examples.push_back(static_cast<int>(m_kept.size()));
        m_kept.push_back(std::move(deadlock));
    }
}

DeadlockGroup& Triage::groupOf(const Deadlock& deadlock)
{
    auto shape = shapeOf(deadlock);
    if (m_groups.size() >= mostShapes && !m_groupByShape.contains(shape)) {
        m_overflowed = true;
        shape = "\x1d";
    }
    const auto [known, added] = m_groupByShape.try_emplace(std::move(shape), m_groups.size());
    if (!added)
        return m_groups[known->second];
    auto& group = m_groups.emplace_back();
    for (const auto& member : deadlock.transactions) {
        if (!member.sql.empty())
            addOnce(group.statements, sql::fingerprint(member.sql));
        if (member.waits)
            addOnce(group.tables, member.waits->table);
    }
    return group;
}

void Triage::countAt(DeadlockGroup& group, const std::string& time)
{
    ++group.count;
    if (time.empty())
        return;
    if (group.firstSeen.empty() || time < group.firstSeen)
        group.firstSeen = time;
    if (time > group.lastSeen)
        group.lastSeen = time;
    if (++group.byTime[time.substr(0, m_timeLength)] > 1 || ++m_timeSlots <= mostTimeSlots ||
        m_timeLength <= std::string_view("YYYY-MM-DD").size())
        return;
    // From minutes to hours, and from hours to days.
    m_timeLength -= 3;
    m_timeSlots = 0;
    for (auto& each : m_groups) {
        for (const auto& [slot, number] : std::exchange(each.byTime, {}))
            each.byTime[slot.substr(0, m_timeLength)] += number;
        m_timeSlots += each.byTime.size();
    }
}

void Triage::moveInto(Recording& recording)
{
    if (m_overflowed) {
        m_groups.back().statements = {say("(all further kinds)")};
        m_groups.back().tables.clear();
        recording.warnings.push_back(
            say("There are more than {} kinds of deadlock. The rest are counted as one group.", mostShapes));
    }
    std::ranges::stable_sort(m_groups, std::greater(), &DeadlockGroup::count);
    recording.deadlocks = std::move(m_kept);
    recording.groups = std::move(m_groups);
}

} // namespace lockscope
