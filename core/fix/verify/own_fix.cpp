#include "core/fix/verify/own_fix.h"

#include "core/sql/statement.h"

#include <set>

namespace lockscope {
namespace {

/// Matches steps first by their text, and then those that do the same to the same table.
void takeLines(const Scenario& original, Scenario& changed)
{
    const auto sameText = [](const Step& a, const Step& b) { return squeeze(a.sql) == squeeze(b.sql); };
    const auto sameWork = [](const Step& a, const Step& b) {
        const auto before = sql::analyze(a.sql);
        const auto after = sql::analyze(b.sql);
        return before.verb == after.verb && before.selected == after.selected && !before.tables.empty() &&
               before.table() == after.table();
    };
    std::set<int> taken;
    for (auto& step : changed.steps)
        step.line = 0;
    for (const auto& matches :
         std::initializer_list<std::function<bool(const Step&, const Step&)>>{sameText, sameWork}) {
        for (auto& step : changed.steps) {
            const auto* was = step.line != 0 ? nullptr : findIf(original.steps, [&](const Step& each) {
                return each.session == step.session && !taken.contains(each.line) && matches(each, step);
            });
            if (was)
                taken.insert(step.line = was->line);
        }
    }
}

} // namespace

Proposal ownProposal(const Scenario& original, Scenario changed)
{
    if (!std::ranges::is_permutation(original.sessions(), changed.sessions()))
        throw Error(say(
            "Your fix has the sessions {}, but the original has {}. Keep their names, so that they can be compared.",
            listInWords(changed.sessions()), listInWords(original.sessions())));
    takeLines(original, changed);
    // A fix cannot pass by dropping a check.
    for (const auto& check : original.checks)
        if (!has(mapped(changed.checks, &Check::sql), check.sql))
            changed.checks.push_back(check);
    changed.server = original.server;
    return {{.id = "own", .title = say("Your own fix")}, {std::move(changed)}};
}

} // namespace lockscope
