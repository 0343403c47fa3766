#include "app/output.h"
#include "app/scenario_commands.h"
#include "app/server_options.h"
#include "core/verify/prover.h"

namespace lockscope::app {
namespace {

Json fixReportJson(const std::string& path, const FixReport& found)
{
    const auto textOf = [](const std::optional<Scenario>& scenario) {
        return scenario ? Json(writeScenario(*scenario)) : Json();
    };
    const auto fixes = mapped(found.fixes, [&](const Fix& fix) {
        return Json{{"id", fix.id},
                    {"title", fix.title},
                    {"verdict", verdictName(fix.verdict)},
                    {"reason", fix.reason},
                    {"orders", fix.orders},
                    {"scenario", textOf(fix.scenario)},
                    {"counterexample", textOf(fix.counterexample)},
                    {"explanation", fix.explanation},
                    {"cost", fix.cost},
                    {"diff", fix.diff}};
    });
    return {{"file", path},
            {"pattern", found.diagnosis.pattern},
            {"title", found.diagnosis.title},
            {"explanation", found.diagnosis.explanation},
            {"fixes", fixes}};
}

void printFixReport(const FixReport& found)
{
    print(fmt::format("{} ({})", found.diagnosis.title, found.diagnosis.pattern));
    for (const auto& paragraph : found.diagnosis.explanation)
        printParagraph(paragraph, 2);
    for (const auto& fix : found.fixes) {
        print(fmt::format("\n{}: {} ({})", upper(verdictName(fix.verdict)), fix.title, fix.id));
        for (const auto& paragraph : {fix.explanation, say("Cost: {}", fix.cost), fix.reason})
            printParagraph(paragraph, 2);
        for (const auto& line : fix.diff)
            if (!line.starts_with(' '))
                print("    " + line);
    }
}

FixReport proveOn(const Server& server, const Scenario& scenario, const Invocation& invocation)
{
    Workbench bench(server, invocation.stop);
    ProveOptions options;
    options.budgetPerFix = std::chrono::seconds(
        static_cast<long>(std::ceil(invocation.number("budget", static_cast<double>(options.budgetPerFix.count())))));
    Strings told;
    options.progress = [&](const FixReport& sofar) {
        for (const auto& fix : sofar.fixes) {
            if (fix.verdict != Verdict::Pending && fix.scenario && !has(told, fix.id)) {
                told.push_back(fix.id);
                report(fmt::format("{}: {}", fix.id, verdictName(fix.verdict)));
            }
        }
    };
    return proveFixes(bench, scenario, options);
}

int runFix(const Invocation& invocation)
{
    const auto& path = invocation.files.front();
    FixReport found;
    const auto scenario = loadScenario(path);
    inScenarioFile(path, [&] { found = proveOn(serverFor(invocation), scenario, invocation); });
    if (invocation.has("json"))
        printJson(fixReportJson(path, found));
    else
        printFixReport(found);
    return found.provedAny() ? Done : Found;
}

} // namespace

Command fixCommand()
{
    return {"fix",
            "Name the cause, propose fixes, and test each",
            Command::Files::One,
            {jsonOption(), {"--budget", "Seconds after which the search for one fix stops (40)"}},
            true,
            runFix};
}

} // namespace lockscope::app
