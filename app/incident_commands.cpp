#include "app/incident_commands.h"

#include "app/server_options.h"
#include "core/case/incidents/joining.h"
#include "core/copy/schema/definitions.h"

namespace lockscope::app {

std::vector<Option> evidenceOptions()
{
    return {{"--schema", "A dump, its folder, or any text with the tables' definitions; may be repeated",
             Option::Takes::Values},
            {"--log", "A general, slow or binary log that has the whole transactions; may be repeated",
             Option::Takes::Values}};
}

std::optional<Dump> namedDump(const Invocation& invocation)
{
    if (!invocation.has("schema"))
        return std::nullopt;
    return Dump::readAll(invocation.inputs(invocation.values("schema")), invocation.stop);
}

Server sandboxFor(const Invocation& invocation, Dialect dialect, const std::string& wanted)
{
    return Server::startSandbox(
        invocation.has("sandbox") ? invocation.value("sandbox") : nearestServer(wanted, dialect), invocation.stop);
}

Recording readNamedIncidents(const Invocation& invocation, bool summaryOnly)
{
    const auto dump = namedDump(invocation);
    auto logs = invocation.inputs(invocation.values("log"));
    InputFiles reports;
    for (const auto& path : invocation.inputs(invocation.files))
        (invocation.files.size() > 1 && kindOfFile(path) == FileKind::QueryLog ? logs : reports).push_back(path);
    const ReadOptions options{.summaryOnly = summaryOnly, .stop = invocation.stop};
    auto recording = readIncidents(reports.empty() ? logs : reports, options);
    if (dump) {
        // Always in the sandbox: reading a report must write nothing to the user's server.
        const auto dialect = recording.deadlocks.empty() ? Dialect::Unknown : recording.deadlocks.front().dialect;
        Workbench bench(sandboxFor(invocation, dialect, dump->server()), invocation.stop);
        return withDumpAndLogs(bench, std::move(recording), *dump, logs, options);
    }
    if (const auto server = namedServer(invocation)) {
        Connection connection(server->observer, invocation.stop);
        connection.boundWaits(std::chrono::seconds(5));
        // The application's own error shows no lock, but the server may still have its report.
        if (recording.size() == 0) {
            report(say("This is from the server's current status. Its latest deadlock may be another than yours."));
            recording = readPastedIncidents(readMonitor(connection), options);
        }
        auto catalog = std::make_shared<const Catalog>(readDefinitions(connection, recording, recording.warnings));
        recording = withCatalog(std::move(recording), catalog);
    }
    return logs.empty() ? recording : withLogs(std::move(recording), logs, options);
}

Commands incidentCommands()
{
    return {readCommand(), reproduceCommand()};
}

} // namespace lockscope::app
