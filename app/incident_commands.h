#pragma once

#include "app/command.h"
#include "app/output.h"
#include "core/copy/schema/dump.h"
#include "core/search/reproduce/reproducer.h"

namespace lockscope::app {

/// One deadlock of the report, log or recording that the user named, with all that `--schema` and `--log` add to it.
struct NamedDeadlock {
    std::unique_ptr<Workbench> bench; ///< On the server that suits it.
    Recording incidents;
    Deadlock deadlock;
    ReproduceOptions reproducing;
};

/// What `--schema` names, if anything. Throws Error.
std::optional<Dump> namedDump(const Invocation& invocation);
/// `--schema` and `--log`.
std::vector<Option> evidenceOptions();
/// Those, `--shape` and `--time-limit`.
std::vector<Option> reproduceOptions();
/// Throws Error.
NamedDeadlock namedDeadlock(const Invocation& invocation);

/// The files that the user named, with their keys decoded by `--schema` or by the named server, and with the
/// transactions of `--log` or of any query log among them. Throws Error.
Recording readNamedIncidents(const Invocation& invocation, bool summaryOnly);

/// The sandbox that the user chose, or else the installed server nearest to the report.

Server sandboxFor(const Invocation& invocation, Dialect dialect, const std::string& wanted = {});

/// `read` on query logs alone.
int listQueryLogs(const Invocation& invocation);

inline Json explanationJson(const Explanation& explanation)
{
    return {{"pattern", explanation.cause.pattern},
            {"title", explanation.cause.title},
            {"scenario", writeScenario(explanation.scenario)}};
}

Command readCommand();
Command reproduceCommand();

} // namespace lockscope::app
