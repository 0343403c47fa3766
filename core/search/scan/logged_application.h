#pragma once

#include "core/search/load/load.h"
#include "core/search/scan/application.h"
#include "core/search/scan/scanner.h"
#include "core/search/scan/workload.h"

namespace lockscope::scan {

/// An application's logs and dump, read and ready on a server.
struct LoggedApplication {
    Workload workload;
    Server server;
    Application application;
    std::string serverId;
    load::Jobs jobs; ///< The log's first, since the dump is of its start.
    Coverage coverage;
    Strings warnings;

    /// The tables that these jobs reach, with the dump's rows.
    std::vector<SetupStatement> setupFor(const load::Jobs& some) const;
};

inline constexpr std::size_t mostJobs = 20'000;

/// Throws Error, and Cancelled.
LoggedApplication openApplication(const InputFiles& logs, const Dump& dump, const Options& options);

/// Gives every job of the logs, be it one that locks nothing.
void forEachJob(const InputFiles& logs, const Dump& dump, const Options& options,
                const std::function<void(load::Job&&)>& sink);

/// Replays the logs' transactions under load. Throws Error, and Cancelled.
load::LoadResult raceLogs(const InputFiles& logs, const Dump& dump, const Options& options,
                          const load::LoadOptions& racing);

} // namespace lockscope::scan
