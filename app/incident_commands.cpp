#include "app/incident_commands.h"

#include "core/load/load.h"

namespace lockscope::app {

Server sandboxFor(const Invocation& invocation, Dialect dialect)
{
    return Server::startSandbox(invocation.has("sandbox") ? invocation.value("sandbox") : nearestServer(dialect),
                                invocation.stop);
}

Commands incidentCommands()
{
    return {readCommand(), reproduceCommand()};
}

} // namespace lockscope::app
