#include "app/incident_commands.h"

#include "app/server_options.h"
#include "core/incidents/reading.h"
#include "core/schema/definitions.h"

namespace lockscope::app {

Server sandboxFor(const Invocation& invocation, Dialect dialect)
{
    return Server::startSandbox(invocation.has("sandbox") ? invocation.value("sandbox") : nearestServer(dialect),
                                invocation.stop);
}

Recording readNamedIncidents(const Invocation& invocation, bool summaryOnly)
{
    const auto definitions = invocation.has("schema") ? readDefinitionsFile(invocation.value("schema")) : "";
    auto recording = readIncidents(invocation.files, {.summaryOnly = summaryOnly, .stop = invocation.stop});
    Catalog catalog;
    if (!definitions.empty()) {
        // Always in the sandbox: reading a report must write nothing to the user's server.
        const auto dialect = recording.deadlocks.empty() ? Dialect::Unknown : recording.deadlocks.front().dialect;
        Workbench bench(sandboxFor(invocation, dialect), invocation.stop);
        catalog = parseDefinitions(bench, definitions, recording.warnings);
    } else if (const auto server = namedServer(invocation)) {
        Connection connection(server->observer, invocation.stop);
        catalog = readDefinitions(connection, recording, recording.warnings);
    } else {
        return recording;
    }
    return withCatalog(std::move(recording), std::make_shared<Catalog>(std::move(catalog)));
}

Commands incidentCommands()
{
    return {readCommand(), reproduceCommand()};
}

} // namespace lockscope::app
