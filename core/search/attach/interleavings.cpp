#include "core/search/attach/interleavings.h"

namespace lockscope::attach {

std::size_t Interleavings::choose(const std::vector<Choice>& choices)
{
    const auto shapeOf = [](const Choice& each) { return std::pair(each.request, each.fingerprint); };
    if (m_depth < m_forks.size() && mapped(m_forks[m_depth].choices, shapeOf) != mapped(choices, shapeOf)) {
        m_diverged = true;
        m_forks.resize(m_depth);
    }
    if (m_depth == m_forks.size()) {
        Fork fork{choices};
        if (!m_forks.empty()) {
            const auto& before = m_forks.back();
            const auto& last = *std::ranges::find(before.choices, before.chosen, &Choice::request);
            for (const auto& [request, footprint] : before.covered)
                if (request != before.chosen && !footprint.conflictsWith(last.footprint))
                    fork.covered.emplace(request, footprint);
        }
        const auto* open = findIf(choices, [&](const Choice& each) { return !fork.covered.contains(each.request); });
        fork.chosen = (open ? *open : choices.front()).request;
        m_forks.push_back(std::move(fork));
    }
    return static_cast<std::size_t>(std::ranges::find(choices, m_forks[m_depth++].chosen, &Choice::request) -
                                    choices.begin());
}

bool Interleavings::prepareNext(const Played& played)
{
    const auto& moves = played.moves;
    m_forks.resize(std::min(std::exchange(m_depth, 0), moves.size()));
    for (std::size_t later = 0; later < m_forks.size(); ++later) {
        std::set<std::size_t> met{moves[later].request};
        for (auto earlier = later; earlier-- > 0;) {
            if (!moves[earlier].footprint.conflictsWith(moves[later].footprint) ||
                !met.insert(moves[earlier].request).second)
                continue;
            auto& fork = m_forks[earlier];
            const bool couldGo = has(mapped(fork.choices, &Choice::request), moves[later].request);
            for (const auto& choice : fork.choices)
                if (!couldGo || choice.request == moves[later].request || fork.choices.size() > 2)
                    fork.wanted.insert(choice.request);
        }
    }
    for (; !m_forks.empty(); m_forks.pop_back()) {
        auto& fork = m_forks.back();
        fork.covered[fork.chosen] = moves[m_forks.size() - 1].footprint;
        if (const auto* next = findIf(fork.wanted, [&](std::size_t each) { return !fork.covered.contains(each); })) {
            fork.chosen = *next;
            return true;
        }
    }
    return false;
}

} // namespace lockscope::attach
