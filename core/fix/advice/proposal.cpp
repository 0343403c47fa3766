#include "core/fix/advice/proposal.h"

#include "core/fix/advice/diff.h"
#include "core/fix/advice/fix_kinds.h"
#include "core/fix/advice/frameworks.h"
#include "core/fix/advice/rewrite.h"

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

} // namespace

std::vector<Proposal> proposeFixes(const Scenario& scenario, const Recording& failing,
                                   const std::vector<Locks>& lockedAlone, const Diagnosis& diagnosis)
{
    const advice::Case incident(scenario, failing, lockedAlone);

    std::vector<Proposal> proposals;
    for (const auto& kind : diagnosis.pattern == "none" ? std::vector<advice::FixKind>() : advice::fixKinds()) {
        // An application that says NOWAIT would rather fail than queue.
        const bool lastResort = has(kind.tempting, "*") && diagnosis.pattern != "no-wait";
        if (!kind.suits(diagnosis.pattern) && !has(kind.tempting, diagnosis.pattern) && !lastResort)
            continue;
        Proposal proposal{kind.describe(), kind.apply ? kind.apply(incident) : std::vector<Scenario>(), lastResort,
                          kind.narrows};

        if (!incident.triggers.empty() && kind.apply)
            proposal.fix.explanation += " " + say("The rows of {} that they wait for are locked by the trigger {}.",
                                                  listInWords(incident.contestedTables),
                                                  listInWords(mapped(incident.triggers, &StoredProgram::name)));
        for (auto& way : proposal.ways)
            way.title = scenario.title.empty() ? kind.title : say("{} (changed: {})", scenario.title, kind.title);
        if (!proposal.ways.empty()) {
            showChange(proposal.fix, scenario, proposal.ways.front());
        } else if (kind.suits(diagnosis.pattern)) {
            proposal.lastResort = kind.apply != nullptr;
            proposal.fix.verdict = Verdict::Untested;
            proposal.fix.reason = kind.apply ? say("LockScope cannot write this fix for these statements. Make the "
                                                   "change in the scenario, and test it as your own fix.")
                                             : kind.whyUntested;
        } else {
            continue;
        }
        proposal.fix.inFramework =
            advice::inFramework(proposal.fix, mapped(scenario.steps, &Step::sql), incident.catalog);
        proposals.push_back(std::move(proposal));
    }
    return proposals;
}

std::string RowLocks::sentence() const
{
    return (realSize ? say("Row locks at your table's size, {} rows: {} before, and {} after.", grouped(tableRows),
                           grouped(before), grouped(after))
                     : say("Row locks with the tables filled up to about {} made-up rows: {} before, and {} after.",
                           grouped(tableRows), grouped(before), grouped(after))) +
           (widens() ? " " + say("It locks many more rows than the original.") : "");
}

void showChange(Fix& fix, const Scenario& original, const Scenario& changed)
{
    fix.scenario = changed;
    fix.diff.clear();
    Strings statements;
    const auto setupOf = [](const Scenario& scenario) {
        return mapped(scenario.setup, [](const SetupStatement& each) { return each.sql + ";"; });
    };
    for (const auto& line : diffLines("", setupOf(original), setupOf(changed))) {
        if (line.change != Change::Same)
            fix.diff.push_back(line);
    }
    for (const auto& statement : setupOf(changed))
        if (!has(setupOf(original), statement))
            statements.push_back(statement);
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
