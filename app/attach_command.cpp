#include "app/incident_commands.h"
#include "app/output.h"
#include "app/scenario_commands.h"
#include "core/base/platform/files.h"
#include "core/base/store/recording_file.h"
#include "core/present/outline/readable_sql.h"
#include "core/search/attach/attach.h"
#include "core/sql/statement.h"

namespace lockscope::app {
namespace {

/// A request of an ORM sends hundreds of statements, most of them plain reads.
Strings stepLines(const std::vector<Step>& steps)
{
    constexpr std::size_t fewSteps = 30;
    if (steps.size() <= fewSteps)
        return mapped(steps, [](const Step& step) { return "    " + elide(squeeze(step.text()), 200); });
    Strings lines;
    for (const auto& step : steps)
        if (const auto statement = sql::analyze(step.sql);
            statement.locksRows() || (statement.verb != sql::Verb::Select && statement.verb != sql::Verb::Set))
            lines.push_back(fmt::format("    {}: {}", step.session, elide(shortSql(step.sql), 200)));
    lines.push_back("  " + say("{} plain reads and settings are not shown.", steps.size() - lines.size()));
    return lines;
}

std::string attachText(const attach::Result& found, const Strings& files)
{
    Strings lines{say("{} ran. The search is {}.",
                      counted(static_cast<std::size_t>(found.interleavings), "interleaving", "interleavings"),
                      found.coverage.complete() ? say("complete") : say("INCOMPLETE"))};
    for (const auto& assumed : found.coverage.assumed())
        lines.push_back(say("Assumed: {}", assumed));
    for (std::size_t i = 0; i < found.outcomes.size(); ++i) {
        const auto& outcome = found.outcomes[i];
        lines.push_back(say("\n{} ({})", outcome.describe(),
                            counted(static_cast<std::size_t>(outcome.orders), "interleaving", "interleavings")));
        if (!outcome.differences.empty())
            lines.push_back("  " + say("Compared with the requests one after another, the data differs in {}.",
                                       listInWords(outcome.differences)));
        if (outcome.wentWrong())
            std::ranges::move(stepLines(outcome.scenario.steps), std::back_inserter(lines));
        for (const auto& output : outcome.outputs)
            if (!output.empty())
                lines.push_back("  " + say("It said: {}", split(output, '\n').back()));
        if (!files[i].empty())
            lines.push_back("  " + say("Recording: {}", files[i]));
    }
    return join(lines, "\n");
}

Json attachJson(const attach::Result& found, const Strings& files)
{
    Exploration explored{.orders = found.interleavings,
                         .coverage = found.coverage,
                         .outcomes = {found.outcomes.begin(), found.outcomes.end()}};
    auto fields = explorationJson({}, explored);
    for (std::size_t i = 0; i < found.outcomes.size(); ++i) {
        fields["outcomes"][i]["failed_requests"] = found.outcomes[i].failedRequests;
        fields["outcomes"][i]["differences"] = found.outcomes[i].differences;
        fields["outcomes"][i]["recording"] = orNull(files[i]);
    }
    return fields;
}

int runAttach(const Invocation& invocation)
{
    const auto folder = invocation.value("output");
    if (!folder.empty())
        requireFolder(folder);
    const auto dump = namedDump(invocation);
    attach::Options options{.requests = invocation.values("request"),
                            .start = invocation.value("start"),
                            .schema = dump ? &*dump : nullptr,
                            .sandbox = invocation.value("sandbox"),
                            .records = !folder.empty(),
                            .stop = invocation.stop};
    options.budget = invocation.seconds("budget", options.budget);
    options.progress = [](int interleavings) {
        constexpr int betweenReports = 50;
        if (interleavings % betweenReports == 0)
            report(say("{} interleavings so far", interleavings));
    };
    const auto found = attach::searchRequests(options);
    Strings files;
    for (const auto& outcome : found.outcomes) {
        const auto stem = fmt::format("{}/outcome-{}", folder, files.size() + 1);
        files.push_back(outcome.recording ? stem + ".lockscope" : "");
        if (outcome.recording) {
            saveRecording(*outcome.recording, files.back());
            platform::writeFile(stem + ".sql", writeScenario(outcome.scenario));
        }
    }
    const auto text = attachText(found, files);
    if (invocation.has("json"))
        printJson(attachJson(found, files));
    else
        print(text);
    std::ranges::for_each(found.coverage.reasons(), report);
    const bool wentWrong = std::ranges::any_of(found.outcomes, &attach::RequestOutcome::wentWrong) ||
                           !found.coverage.reasons(Gap::Kind::FailingStep).empty();
    if (invocation.has("junit"))
        writeJUnit(invocation.value("junit"), {{.name = join(options.requests, " | "),
                                                .failure = wentWrong ? text : "",
                                                .doubt = join(found.coverage.reasons(), " ")}});
    return wentWrong ? Found : found.coverage.complete() ? Done : Incomplete;
}

} // namespace

Command attachCommand()
{
    return {
        .name = "attach",
        .help = "Run a program's real requests in every interleaving",
        .files = Command::Files::None,
        .options = {{"--request", "A shell command that makes one request; give two to four", Option::Takes::Values,
                     true},
                    {"--start", "A shell command that runs the server process which the requests go to"},
                    {"--schema", "A dump that the database starts from", Option::Takes::Values},
                    {"--encoding", "Of the dump, such as gbk or latin1 (utf-8)"},
                    {"--sandbox", "Which installed server to use, such as 8.4 or mariadb"},
                    {"--budget", "Seconds after which the search stops (120)"},
                    {"-o,--output", "A folder that gets a recording and a scenario of each outcome that goes wrong"},
                    jsonOption(),
                    junitOption()},
        .run = runAttach,
        .outputIsFolder = true};
}

} // namespace lockscope::app
