#pragma once

#include "core/case/incidents/reading.h"
#include "core/copy/schema/dump.h"
#include "core/server/workbench.h"

namespace lockscope {

/// The same incidents with each deadlock's whole transactions, from general, slow or binary logs that are read in one
/// pass. The warnings say what did not match, and why. `options.catalog`, if set, stands in for the recording's when
/// the logs are read. Throws Error.
Recording withLogs(Recording recording, const InputFiles& logs, const ReadOptions& options = {});

/// Has the server read as much of the dump as the incidents reach, before and after the logs have added to them.
Recording withDumpAndLogs(Workbench& bench, Recording recording, const Dump& dump, const InputFiles& logs,
                          const ReadOptions& options = {});

/// Where the transaction's earlier statements come from, and what that source cannot give. Empty without a log.
std::string sourceOfStatements(const Transaction& transaction);

/// The cheapest logging that would show a deadlock's whole transactions next time.
struct LoggingAdvice {
    std::string purpose;
    Strings turnOn;
    Strings turnOff;
    std::string cost;
};

LoggingAdvice loggingAdvice(Dialect dialect);

} // namespace lockscope
