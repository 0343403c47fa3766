#include "app/output.h"
#include "app/scenario_commands.h"
#include "core/run/explore/explorer.h"

namespace lockscope::app {
namespace {

std::string explorationText(const std::string& path, const Exploration& found)
{
    Strings lines{say("{}: {} ran. The search is {}.", path,
                      counted(static_cast<std::size_t>(found.orders), "interleaving", "interleavings"),
                      found.coverage.complete() ? say("complete") : say("INCOMPLETE"))};
    if (found.unfinished() > 0)
        lines.push_back(
            say("{} of them were stopped early, since they could only repeat another's result.", found.unfinished()));
    for (const auto& assumed : found.coverage.assumed())
        lines.push_back(say("Assumed: {}", assumed));
    std::ranges::copy(found.failingSteps(), std::back_inserter(lines));
    for (const auto& outcome : found.outcomes) {
        const bool untested = outcome.clean() && !found.failingSteps().empty();
        lines.push_back(say("\n{} ({})", untested ? say("untested") : outcome.summary(),
                            counted(static_cast<std::size_t>(outcome.orders), "interleaving", "interleavings")));
        for (const auto& step : outcome.clean() ? std::vector<Step>() : outcome.scenario.steps)
            lines.push_back("    " + squeeze(step.text()));
    }
    return join(lines, "\n");
}

int runExplore(const Invocation& invocation)
{
    ExploreOptions options{.prune = !invocation.has("no-prune")};
    options.budget = invocation.seconds("budget", options.budget);
    options.progress = [](const Exploration& sofar) {
        constexpr int ordersBetweenReports = 200;
        if (sofar.orders % ordersBetweenReports == 0)
            report(say("{} interleavings so far", sofar.orders));
    };
    return forEachScenario(invocation, [&](Workbench& bench, const std::string& path, const Scenario& scenario) {
        const auto found = explore(bench, scenario, options);
        const auto text = explorationText(path, found);
        if (invocation.has("json"))
            printJson(explorationJson(path, found));
        else
            print(text);
        for (const auto& gap : found.coverage.reasons())
            report(gap);
        return TestResult{.failure = found.wentWrong() || !found.failingSteps().empty() ? text : "",
                          .doubt = join(found.coverage.reasons(), " ")};
    });
}

} // namespace

Json explorationJson(const std::string& path, const Exploration& found)
{
    const auto outcomes = mapped(found.outcomes, [](const Outcome& outcome) {
        return Json{{"deadlock", outcome.deadlock}, {"timeout", outcome.timeout},
                    {"stuck", outcome.stuck},       {"snapshot_conflict", outcome.conflict},
                    {"anomaly", outcome.anomaly},   {"failed_checks", outcome.failedChecks},
                    {"orders", outcome.orders},     {"scenario", writeScenario(outcome.scenario)}};
    });
    return {{"file", path},
            {"orders", found.orders},
            {"complete", found.coverage.complete()},
            {"incomplete_because", found.coverage.reasons()},
            {"failing_steps", found.failingSteps()},
            {"assumptions", found.coverage.assumed()},
            {"outcomes", outcomes}};
}

Command exploreCommand()
{
    return {"explore",
            "Run the other interleavings of scenarios too, and list the distinct outcomes",
            Command::Files::Many,
            {jsonOption(),
             junitOption(),
             {"--no-prune", "Also run the interleavings that cannot differ", Option::Takes::Nothing},
             {"--budget", "Seconds after which a search stops (120)"}},
            true,
            runExplore};
}

} // namespace lockscope::app
