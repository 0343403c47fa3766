#pragma once

#include "core/input/trace/query_log.h"
#include "core/input/trace/templates.h"

namespace lockscope::scan {

struct WorkloadOptions {
    bool fromTests = false; ///< Every transaction that was rolled back is taken for a test's wrapper.
    std::string isolation;  ///< For connections that the log does not show choosing one.
    trace::LogOptions log;
    std::function<void(const trace::Transaction&)> onTransaction; ///< Sees each of the application's own.
};

/// What an application does, in memory that does not grow with its log.
struct Workload {
    trace::LogSummary summary;
    std::uint64_t transactions = 0;
    std::uint64_t leftOut = 0; ///< Transactions past the limit on templates.
    /// The most frequent first. Their samples include any run that took its keys in an order that is rare.
    std::vector<trace::Template> templates;
};

/// Throws Error, also for logs that hold no transaction.
Workload readWorkload(const InputFiles& logs, const WorkloadOptions& options);

} // namespace lockscope::scan
