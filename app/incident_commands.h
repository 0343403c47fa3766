#pragma once

#include "app/command.h"
#include "core/reproduce/reproducer.h"
#include "core/schema/dump.h"

namespace lockscope::app {

struct ReproducedReport {
    Server server; ///< On which it was tried.
    Deadlock original;
    Catalog catalog;
    Reproduction reproduction;
};

/// What `--schema` names, if anything. Throws Error.
std::optional<Dump> namedDump(const Invocation& invocation);
/// `--schema` and `--log`.
std::vector<Option> evidenceOptions();
/// Those, `--shape` and `--time-limit`.
std::vector<Option> reproduceOptions();
/// Reads the report, log or recording that the user named, and reproduces one of its deadlocks. Throws Error.
ReproducedReport reproduceReport(const Invocation& invocation);

/// The files that the user named, with their keys decoded by `--schema` or by the named server, and with the
/// transactions of `--log` or of any query log among them. Throws Error.
Recording readNamedIncidents(const Invocation& invocation, bool summaryOnly);

/// The sandbox that the user chose, or else the installed server nearest to the report.
/// `wanted`, such as `mysql 8.0`, goes first if it is installed.
Server sandboxFor(const Invocation& invocation, Dialect dialect, const std::string& wanted = {});

/// `read` on query logs alone.
int listQueryLogs(const Invocation& invocation);

Command readCommand();
Command reproduceCommand();

} // namespace lockscope::app
