#include "app/incident_commands.h"
#include "app/scan_output.h"
#include "app/scenario_commands.h"
#include "app/server_options.h"
#include "core/base/platform/files.h"
#include "core/input/report/text_file.h"
#include "core/search/scan/command_run.h"
#include "core/server/installed.h"

namespace lockscope::app {
namespace {

std::string chosenIsolation(const Invocation& invocation)
{
    const auto level = replaceAll(replaceAll(upper(invocation.value("isolation")), "-", " "), "_", " ");
    if (!has(Strings{"", "READ UNCOMMITTED", "READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"}, level))
        throw Error(say("--isolation needs a level such as read-committed or repeatable-read, not '{}'.",
                        invocation.value("isolation")));
    return level;
}

Strings readBaseline(const std::string& path)
{
    constexpr std::size_t largestBaseline = std::size_t{200} << 20U;
    const auto text = readWholeFile(path, largestBaseline);
    auto ids = scan::parseBaseline(text);
    const auto isComment = [](std::string_view line) { return trim(line).empty() || trim(line).starts_with('#'); };
    if (ids.empty() && !contains(text, "\"findings\"") && !std::ranges::all_of(split(text, '\n'), isComment))
        throw Error(say("{} is no baseline: it has no finding's id. --write-baseline makes one.", path));
    return ids;
}

/// Tells each finding as it comes, and now and then how far the scan is.
auto progressReporter()
{
    using Clock = std::chrono::steady_clock;
    return [told = Strings(), last = Clock::now()](const std::string& activity, const scan::Report& sofar) mutable {
        for (const auto& finding : sofar.findings) {
            if (!has(told, finding.id))
                report(say("Found {}", headlineOf(finding)));
            for (const auto& id : finding.ids())
                addOnce(told, id);
        }
        if (Clock::now() - last > std::chrono::seconds(5)) {
            last = Clock::now();
            report(activity);
        }
    };
}

scan::Options optionsOf(const Invocation& invocation)
{
    scan::Options options{.server = namedServer(invocation),
                          .sandbox = invocation.value("sandbox"),
                          .isolation = chosenIsolation(invocation),
                          .fromTests = invocation.has("tests") || !invocation.command.empty(),
                          .proveFixes = invocation.has("fix"),
                          .baseline =
                              invocation.has("baseline") ? readBaseline(invocation.value("baseline")) : Strings{},
                          .threads = static_cast<std::size_t>(std::min(invocation.number("jobs", 0), 64.0)),
                          .progress = progressReporter(),
                          .stop = invocation.stop};
    options.budget = invocation.seconds("budget", options.budget);
    return options;
}

void writeResults(const scan::Report& found, const Invocation& invocation)
{
    ScenarioFiles files;
    auto all = found.findings;
    all.insert(all.end(), found.races.begin(), found.races.end());
    for (std::size_t i = 0; invocation.has("output") && i < all.size(); ++i)
        files[all[i].id] = std::filesystem::path(invocation.value("output")) / (all[i].id + ".sql");
    for (const auto& warning : found.warnings)
        report(say("Warning: {}", warning));
    // What is printed first is not lost to a file that cannot be written.
    if (invocation.has("json"))
        printJson(scanJson(found, files));
    else
        printScan(found, files);
    for (const auto& finding : all)
        if (files.contains(finding.id))
            platform::writeFile(files.at(finding.id), writeScenario(finding.scenario));
    if (invocation.has("junit"))
        writeJUnit(invocation.value("junit"), scanAsTests(found));
    if (invocation.has("sarif")) {
        const auto fallback = invocation.has("schema") ? invocation.value("schema") : invocation.command.front();
        platform::writeFile(invocation.value("sarif"),
                            scanSarif(found, files, fallback).dump(2, ' ', false, Json::error_handler_t::replace) +
                                "\n",
                            platform::Readers::Everyone);
    }
    if (invocation.has("write-baseline") && !invocation.stop.stop_requested())
        platform::writeFile(invocation.value("write-baseline"), scan::writeBaseline(found),
                            platform::Readers::Everyone);
}

int runScan(const Invocation& invocation)
{
    const auto& command = invocation.command;
    if (invocation.files.empty() == command.empty())
        throw Error(say("Give scan either query logs, or `--` and a command that runs the application."));
    if (command.empty() && !invocation.has("schema"))
        throw Error(say("A log does not define its tables. Give a dump of the database with --schema FILE."));
    auto options = optionsOf(invocation);
    if (options.server && !command.empty())
        throw Error(
            say("A command runs against a sandbox, never against a server of yours. --sandbox picks its version."));
    if (invocation.has("output"))
        requireFolder(invocation.value("output"));
    const auto dump = namedDump(invocation);
    scan::Report found;
    Strings complaints;
    if (command.empty() && dump) {
        found = scan::scanLogs(invocation.inputs(invocation.files), *dump, options);
        if (!found.lackingTables.empty())
            complaints.push_back(say("{} does not define {}, so the transactions that lock there were not scanned.",
                                     invocation.value("schema"), listInWords(found.lackingTables)));
    } else {
        const auto run = scan::runAgainstSandbox(
            command, dump ? &*dump : nullptr,
            options.sandbox.empty() && dump ? nearestServer(dump->server()) : options.sandbox, invocation.stop);
        options.server = run.server;
        found = scan::scanLogs({run.log}, run.schema, options);
        if (run.status != 0)
            found.coverage.gaps.push_back(
                {{},
                 complaints.emplace_back(
                     say("{} failed with exit status {}, so only what it sent until then was scanned.", command.front(),
                         run.status))});
    }

    writeResults(found, invocation);
    for (const auto& complaint : complaints)
        report("lockscope: " + complaint);
    const bool unaccepted = findIf(found.coverage.gaps, [&](const Gap& gap) {
        const auto id = scan::gapId(gap);
        return id.empty() || (!has(options.baseline, id) && !invocation.has("write-baseline"));
    });
    const bool news = has(mapped(found.findings, &scan::Finding::known), false) && !invocation.has("write-baseline");
    return invocation.stop.stop_requested() ? Interrupted
           : news                           ? Found
           : !complaints.empty()            ? BadInput
           : unaccepted                     ? Incomplete
                                            : Done;
}

} // namespace

Command scanCommand()
{
    return {.name = "scan",
            .help = "Find the deadlocks that an application can have, from its query logs or from `-- COMMAND`",
            .files = Command::Files::Any,
            .options = {jsonOption(),
                        {"--schema", "A dump of the database, or its folder; may be repeated", Option::Takes::Values},
                        {"-o,--output", "A folder that gets a scenario for each finding"},
                        {"--fix", "Also test fixes for each finding", Option::Takes::Nothing},
                        {"--budget", "Seconds after which the search stops (600)"},
                        {"--baseline", "A file of known findings, which do not fail the scan"},
                        {"--write-baseline", "Accept all findings, and write them to this file"},
                        junitOption(),
                        {"--sarif", "Write a SARIF report to this file"},
                        {"--isolation", "The level of connections that the log does not show choosing one"},
                        {"--tests", "The log is of a test suite, which wraps each test in a transaction",
                         Option::Takes::Nothing},
                        {"--jobs", "How many sandboxes work at once (one for each core, up to 8)"}},
            .usesServer = true,
            .run = runScan,
            .takesCommand = true,
            .outputIsFolder = true};
}

} // namespace lockscope::app
