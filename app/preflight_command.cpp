#include "app/incident_commands.h"
#include "app/output.h"
#include "app/scenario_commands.h"
#include "app/server_options.h"
#include "core/fix/preflight/preflight.h"
#include "core/input/report/text_file.h"

namespace lockscope::app {
namespace {

template <typename Known>
Json ifKnown(const std::optional<Known>& value)
{
    return value ? Json(*value) : Json();
}

Json forecastJson(const preflight::Forecast& forecast)
{
    const auto templateJson = [](const trace::Template& each) {
        return Json{{"count", each.count}, {"statements", each.statements}, {"tables", each.tables}};
    };
    return {{"sql", forecast.sql},
            {"index", orNull(forecast.index)},
            {"row_locks", ifKnown(forecast.rowLocks)},
            {"rows_changed", ifKnown(forecast.rowsChanged)},
            {"estimated", forecast.estimated},
            {"whole_table", ifKnown(forecast.wholeTable)},
            {"algorithm", orNull(forecast.algorithm)},
            {"blocks_writes", ifKnown(forecast.blocksWrites)},
            {"blocks_reads", ifKnown(forecast.blocksReads)},
            {"blocks", mapped(forecast.blocks, templateJson)},
            {"advice", forecast.advice},
            {"unknown", forecast.unknown}};
}

void printForecast(const preflight::Forecast& forecast)
{
    print(elide(squeeze(forecast.sql), 300));
    printParagraph(trim(forecast.headline()), 2);
    for (const auto& shape : forecast.blocks)
        print("  " + say("Would wait, {} × in the log: {}", shape.count, elide(join(shape.statements, "; "), 150)));
    for (const auto& sentences : {forecast.unknown, forecast.advice})
        for (const auto& sentence : sentences)
            printParagraph(sentence, 2);
    print("");
}

int runPreflight(const Invocation& invocation)
{
    constexpr std::size_t longestScript = std::size_t{16} << 20U;
    if (invocation.files.size() + (invocation.has("execute") ? 1 : 0) != 1)
        throw Error(say("Give preflight either one file, or -e and a statement."));
    const auto dump = namedDump(invocation);
    if (dump.has_value() == invocation.has("database"))
        throw Error(say("Give preflight either a dump with --schema, or a server and --database NAME."));
    const auto answer = preflight::check(
        {.script = invocation.has("execute") ? invocation.value("execute")
                                             : readWholeFile(invocation.input(invocation.files.front()), longestScript),
         .dump = dump ? &*dump : nullptr,
         .server = dump ? std::nullopt : std::optional(ownServer(invocation)),
         .database = invocation.value("database"),
         .logs = invocation.inputs(invocation.values("log")),
         .sandbox = invocation.value("sandbox"),
         .stop = invocation.stop});
    if (invocation.has("json"))
        printJson({{"server", answer.server},
                   {"statements", mapped(answer.statements, forecastJson)},
                   {"warnings", answer.warnings}});
    else
        std::ranges::for_each(answer.statements, printForecast);
    std::ranges::for_each(answer.warnings, report);
    return findIf(answer.statements, [](const preflight::Forecast& each) { return !each.blocksWrites; }) ? Incomplete
                                                                                                         : Done;
}

} // namespace

Command preflightCommand()
{
    auto options = evidenceOptions();
    options.insert(options.end(),
                   {{"-e,--execute", "The statement to check, in the place of a file. It is not run on your server"},
                    {"--database", "The database on your server, which is only read"},
                    jsonOption()});
    return {"preflight",
            "Tell what a statement or a migration would lock, and whom it would block",
            Command::Files::Any,
            options,
            true,
            runPreflight};
}

} // namespace lockscope::app
