#include "app/output.h"
#include "app/scenario_commands.h"
#include "app/server_options.h"
#include "core/model/describe.h"
#include "core/replay/replayer.h"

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

Json replayJson(const std::string& path, const Recording& recording)
{
    return {{"file", path},
            {"server", recording.server},
            {"steps", mapped(recording.steps, [&](const StepRecord& step) { return stepJson(step, recording); })},
            {"deadlocks", mapped(recording.deadlocks, deadlockJson)},
            {"checks", mapped(recording.checks,
                              [](const CheckResult& check) {
                                  return Json{{"name", check.name}, {"passed", check.passed}};
                              })},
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

void printReplay(const Recording& recording)
{
    print(say("{} (on {})", recording.title.empty() ? say("Replay") : recording.title, recording.server));
    for (int i = 1; i < recording.size(); ++i)
        printMoment(recording, i);
    for (const auto& check : recording.checks)
        print(check.passed ? say("  passed  {}", check.name) : say("  FAILED  {}: {}", check.name, check.detail));
}

int runReplay(const Invocation& invocation)
{
    const auto scenarios = mapped(invocation.files, loadScenario);
    Workbench bench(serverFor(invocation), invocation.stop);
    int status = Done;
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
        Recording recording;
        inScenarioFile(invocation.files[i], [&] {
            Replayer replayer(bench, scenarios[i], {.stillRunning = [](int step) {
                                  report(say("Step {} is still running. Ctrl+C cancels the replay.", step));
                              }});
            replayer.run();
            recording = replayer.recording();
        });
        if (invocation.has("json"))
            printJson(replayJson(invocation.files[i], recording));
        else
            printReplay(recording);
        for (const auto& warning : recording.warnings)
            report(warning);
        status = recording.wentWrong() ? Found : status;
    }
    return status;
}

} // namespace

Command replayCommand()
{
    return {"replay",
            "Run the steps of scenarios as written",
            Command::Files::Many,
            {{"--json", "Print JSON", Option::Takes::Nothing}},
            true,
            runReplay};
}

} // namespace lockscope::app
