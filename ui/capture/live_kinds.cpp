#include "ui/capture/live_kinds.h"

#include "core/fix/advice/diagnosis.h"

namespace lockscope::ui {

void LiveKinds::add(const Deadlock& deadlock, const Catalog& catalog)
{
    if (m_kinds.emplace_back(m_triage.tally(deadlock)) == m_patterns.size())
        m_patterns.push_back(diagnose(deadlock, catalog).pattern);
}

void LiveKinds::applyTo(Recording& recording)
{
    auto& deadlocks = recording.deadlocks;
    while (m_kinds.size() > deadlocks.size())
        m_kinds.pop_front();
    recording.groups = m_triage.groups();
    for (std::size_t i = 0; i < recording.groups.size(); ++i)
        recording.groups[i].pattern = m_patterns.at(i);
    for (std::size_t i = 0; i < m_kinds.size(); ++i) {
        deadlocks[i].pattern = m_patterns.at(m_kinds[i]);
        recording.groups[m_kinds[i]].examples.push_back(static_cast<int>(i));
    }
    std::ranges::stable_sort(recording.groups, std::greater(), &DeadlockGroup::count);
}

} // namespace lockscope::ui
