#include "app/output.h"
#include "app/scenario_commands.h"
#include "core/base/model/describe.h"
#include "core/base/store/recording_file.h"
#include "core/fix/advice/diagnosis.h"
#include "core/run/replay/expectations.h"
#include "core/run/replay/replayer.h"

namespace lockscope::app {
namespace {

Json stepJson(const StepRecord& step, const Recording& recording)
{
    const auto valueJson = [](const Value& value) { return value ? Json(*value) : Json(); };
    return {
        {"step", step.number},
        {"session", step.session},
        {"sql", orNull(step.sql)},
        {"status", statusName(step.status)},
        {"blocked", step.blocked},
        {"error", step.error != 0 ? Json(step.error) : Json()},
        {"message", orNull(step.errorMessage)},
        {"affected", step.affected ? Json(*step.affected) : Json()},
        {"rows", step.result
                     ? Json(mapped(step.result->rows, [&](const Row& row) { return Json(mapped(row, valueJson)); }))
                     : Json()},
        {"locks", step.settledAt < 0 ? Json::array() : Json(mapped(recording.frame(step.settledAt)->locks, lockJson))},
        {"notes", step.settledAt < 0 ? Strings() : recording.frame(step.settledAt)->notes}};
}

Json replayJson(const std::string& path, const Recording& recording, const Strings& failures)
{
    return {{"file", path},
            {"server", recording.server},
            {"steps", mapped(recording.steps, [&](const StepRecord& step) { return stepJson(step, recording); })},
            {"deadlocks",
             mapped(recording.deadlocks, [&](const Deadlock& each) { return deadlockJson(each, *recording.catalog); })},
            {"checks", mapped(recording.checks,
                              [](const CheckResult& check) {
                                  return Json{{"name", check.name}, {"passed", check.passed}};
                              })},
            {"failures", failures},
            {"warnings", recording.warnings}};
}

void printRows(const ResultSet& set)
{
    constexpr std::size_t mostRows = 20;
    print("       " + join(set.columns, " | "));
    for (std::size_t i = 0; i < std::min(set.rows.size(), mostRows); ++i)
        print("       " + join(mapped(set.rows[i], [](const Value& value) { return value.value_or("NULL"); }), " | "));
    if (set.rows.size() > mostRows)
        print(say("       and {} more", set.rows.size() - mostRows));
}

void printMoment(const Recording& recording, int position)
{
    const auto& moment = recording.moment(position);
    if (const auto* step = recording.step(moment.step); step && step->sentAt == position)
        print(fmt::format("{:>3}  {}: {}", step->number, step->session,
                          step->isResume() ? "resume" : squeeze(step->sql)));
    if (moment.kind == MomentKind::Deadlock) {
        print("");
        printDeadlock(recording.deadlocks.at(static_cast<std::size_t>(moment.deadlock)), *recording.catalog);
        return print("");
    }
    printParagraph(moment.headline, moment.kind == MomentKind::End ? 0 : 5);
    const auto frame = recording.frame(position);
    for (const auto& wait : frame->waits)
        if (const auto* request = frame->lock(wait.request); request && request->step == moment.step)
            printParagraph(describeWait(wait, *frame, *recording.catalog), 5);
    for (const auto& step : recording.steps)
        if (step.endedAt == position && step.result && !step.result->rows.empty())
            printRows(*step.result);
}

void printReplay(const Recording& recording, const Strings& failures)
{
    print(say("{} (on {})", recording.title.empty() ? say("Replay") : recording.title, recording.server));
    for (int i = 1; i < recording.size(); ++i)
        printMoment(recording, i);
    for (const auto& check : recording.checks)
        if (check.passed)
            print(say("  passed  {}", check.name));
    for (const auto& failure : failures)
        print(say("  FAILED  {}", failure));
    if (const auto cause = diagnose(recording); cause.pattern != "none") {
        print("\n" + cause.title);
        for (const auto& paragraph : cause.explanation)
            printParagraph(paragraph, 2);
    }
}

int runReplay(const Invocation& invocation)
{
    if (invocation.has("output") && invocation.files.size() > 1)
        throw Error(say("A recording holds one replay. Give one scenario with --output."));
    return forEachScenario(invocation, [&](Workbench& bench, const std::string& path, const Scenario& scenario) {
        Replayer replayer(bench, scenario, {.stillRunning = [](int step) {
                              report(say("Step {} is still running. Ctrl+C cancels the replay.", step));
                          }});
        replayer.run();
        auto recording = replayer.recording();
        namePatterns(recording);
        const auto failures = failuresOf(scenario, recording, bench.capabilities().version);
        if (invocation.has("json"))
            printJson(replayJson(path, recording, failures));
        else
            printReplay(recording, failures);
        for (const auto& warning : recording.warnings)
            report(warning);
        if (invocation.has("output"))
            saveRecording(recording, invocation.value("output"), invocation.stop);
        return TestResult{.failure = join(failures, "\n")};
    });
}

} // namespace

Command replayCommand()
{
    return {"replay",
            "Run the steps of scenarios as written",
            Command::Files::Many,
            {jsonOption(), junitOption(), {"-o,--output", "Save the replay as a recording"}},
            true,
            runReplay};
}

} // namespace lockscope::app
