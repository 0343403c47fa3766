#include "core/scenario/drafting.h"

#include "core/sql/script.h"

namespace lockscope {

Scenario interleave(std::string_view setup, const Strings& transactions)
{
    Scenario scenario;
    for (const auto& piece : sql::splitScript(setup))
        scenario.setup.push_back({sql::withoutDefiner(piece.text)});
    const auto scripts = mapped(transactions, [](const std::string& text) { return sql::splitScript(text); });
    for (std::size_t turn = 0; std::ranges::any_of(scripts, [&](const auto& script) { return turn < script.size(); });
         ++turn)
        for (std::size_t session = 0; session < scripts.size(); ++session)
            if (turn < scripts[session].size())
                scenario.steps.push_back(
                    {std::string(1, static_cast<char>('A' + session)), scripts[session][turn].text});
    return scenario;
}

Scenario withStepMoved(Scenario scenario, int from, int to)
{
    auto& steps = scenario.steps;
    if (std::min(from, to) < 1 || std::max(from, to) > std::ssize(steps))
        return scenario;
    const auto moved = steps[static_cast<std::size_t>(from) - 1];
    steps.erase(steps.begin() + from - 1);
    steps.insert(steps.begin() + to - 1, moved);
    return scenario;
}

} // namespace lockscope
