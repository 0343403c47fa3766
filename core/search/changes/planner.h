#pragma once

#include "core/search/changes/change_tests.h"

/// One list of changes for a whole application, tested together on all that its log shows.
namespace lockscope::changes {

struct ChangeList {
    Changes changes;  ///< To be made together. That for the most frequent cause comes first.
    Changes rejected; ///< Each with the figures that ruled it out.
    std::vector<Cause> causes;
    load::LoadResult before;
    load::LoadResult after; ///< Without retries, which hide deadlocks and do not end them.
    std::vector<Kind> remaining;
    std::vector<Kind> created;
    std::string server;
    Coverage coverage; ///< Of the last scan.
    Strings warnings;

    /// What the list achieves and what it leaves, as paragraphs.
    Strings summary() const;
};

inline constexpr std::chrono::seconds usualBudget(110);

struct PlanOptions {
    scan::Options scanning; ///< Its budget is for the whole.
    std::size_t clients = load::LoadOptions().clients;
    std::vector<Kind> reported; ///< What happened in production.
    std::function<void(const std::string& activity)> progress;
    /// If set, it gets the whole log as it runs with the changes, as a general log in pieces.
    std::function<void(std::string_view)> writeLog;
};

/// Throws Error, and Cancelled.
ChangeList planChanges(const InputFiles& logs, const Dump& dump, const PlanOptions& options);

} // namespace lockscope::changes
