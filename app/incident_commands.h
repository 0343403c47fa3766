#pragma once

#include "app/command.h"
#include "core/reproduce/reproducer.h"

namespace lockscope::app {

struct ReproducedReport {
    Server server; ///< On which it was tried.
    Deadlock original;
    Catalog catalog;
    Reproduction reproduction;
};

/// `--schema`, `--shape` and `--time-limit`.
std::vector<Option> reproduceOptions();
/// Reads the report, log or recording that the user named, and reproduces one of its deadlocks. Throws Error.
ReproducedReport reproduceReport(const Invocation& invocation);

/// The files that the user named, with their keys decoded by `--schema` or by the named server. Throws Error.
Recording readNamedIncidents(const Invocation& invocation, bool summaryOnly);

/// The sandbox that the user chose, or else the installed server nearest to the report.
Server sandboxFor(const Invocation& invocation, Dialect dialect);

Command readCommand();
Command reproduceCommand();

} // namespace lockscope::app
