#include "core/advice/proposal.h"

#include "core/advice/fix_kinds.h"
#include "core/advice/rewrite.h"

namespace lockscope {
namespace {

/// Without pauses, which are no part of the application.
std::vector<Step> statementsOf(const Scenario& scenario, const std::string& session)
{
    std::vector<Step> steps;
    for (const auto& step : scenario.steps)
        if (step.session == session && !step.isResume())
            steps.push_back({.session = session, .sql = step.sql, .condition = step.condition});
    return steps;
}

/// By the longest common subsequence.
std::vector<DiffLine> diffLines(const std::string& session, const Strings& before, const Strings& after)
{
    std::vector<std::vector<int>> common(before.size() + 1, std::vector<int>(after.size() + 1));
    for (auto i = before.size(); i-- > 0;)
        for (auto j = after.size(); j-- > 0;)
            common[i][j] =
                before[i] == after[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
    std::vector<DiffLine> lines;
    for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
        if (i < before.size() && j < after.size() && before[i] == after[j]) {
            lines.push_back({Change::Same, session, squeeze(before[i++])});
            ++j;
        } else if (j == after.size() || (i < before.size() && common[i + 1][j] >= common[i][j + 1])) {
            lines.push_back({Change::Removed, session, squeeze(before[i++])});
        } else {
            lines.push_back({Change::Added, session, squeeze(after[j++])});
        }
    }
    for (auto& gone : lines) {
        auto* again = gone.change != Change::Removed ? nullptr : findIf(lines, [&](const DiffLine& each) {
            return each.change == Change::Added && each.text == gone.text;
        });
        if (again)
            std::tie(gone.change, again->change) = std::pair(Change::MovedAway, Change::MovedHere);
    }
    return lines;
}

} // namespace

std::vector<Proposal> proposeFixes(const Scenario& scenario, const Recording& failing, const Diagnosis& diagnosis)
{
    const advice::Case incident(scenario, failing);
    std::vector<Proposal> proposals;
    for (const auto& kind : diagnosis.pattern == "none" ? std::vector<advice::FixKind>() : advice::fixKinds()) {
        const bool lastResort = has(kind.tempting, "*");
        if (!kind.suits(diagnosis.pattern) && !has(kind.tempting, diagnosis.pattern) && !lastResort)
            continue;
        Proposal proposal{kind.describe(), kind.apply ? kind.apply(incident) : std::vector<Scenario>(), lastResort};
        for (auto& way : proposal.ways)
            way.title = scenario.title.empty() ? kind.title : say("{} (changed: {})", scenario.title, kind.title);
        if (!proposal.ways.empty()) {
            showChange(proposal.fix, scenario, proposal.ways.front());
        } else if (kind.suits(diagnosis.pattern)) {
            proposal.lastResort = kind.apply != nullptr;
            proposal.fix.verdict = Verdict::Untested;
            proposal.fix.reason =
                kind.apply
                    ? say("These statements give it nothing to change by rule. Edit the scenario, and explore that.")
                    : kind.whyUntested;
        } else {
            continue;
        }
        proposals.push_back(std::move(proposal));
    }
    return proposals;
}

void showChange(Fix& fix, const Scenario& original, const Scenario& changed)
{
    fix.scenario = changed;
    fix.diff.clear();
    Strings statements;
    for (auto added = changed.setup.begin() + std::ssize(original.setup); added != changed.setup.end(); ++added) {
        fix.diff.push_back({Change::Added, "", added->sql + ";"});
        statements.push_back(added->sql + ";");
    }
    for (const auto& session : original.sessions()) {
        const auto steps = statementsOf(changed, session);
        const auto lines =
            diffLines(session, mapped(statementsOf(original, session), &Step::text), mapped(steps, &Step::text));
        if (std::ranges::all_of(lines, [](const DiffLine& line) { return line.change == Change::Same; }))
            continue;
        fix.diff.insert(fix.diff.end(), lines.begin(), lines.end());
        statements.push_back(say("-- Session {}", squeeze(session)));
        for (const auto& step : steps)
            statements.push_back(fmt::format(
                "{}{};", step.condition.empty() ? "" : say("-- only if {}\n", squeeze(step.condition)), step.sql));
    }
    fix.sql = join(statements, "\n");
}

} // namespace lockscope
