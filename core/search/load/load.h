#pragma once

#include "core/base/model/coverage.h"
#include "core/base/model/recording.h"
#include "core/search/load/job.h"
#include "core/server/workbench.h"

/// Replays an application's transactions from several clients at once, with no pause and the logged values. It is
/// cheap, wide and blind: it meets within a second what happens often, and proves nothing about what it does not meet.
namespace lockscope::load {

struct MetDeadlock {
    Deadlock report;            ///< With each member's earlier statements.
    std::vector<Place> members; ///< Where each waited.
    /// A log has frozen its branches. This is false where a member had gone on from an error or from a read that picks
    /// rows, after which the application might have done something else.
    bool onLoggedPaths = true;

    Strings tables() const;
};

struct LoadResult {
    std::size_t clients = 0;
    int rounds = 0;
    std::size_t transactions = 0;
    std::size_t deadlocks = 0;
    std::size_t timeouts = 0;
    std::size_t givenUp = 0;              ///< Transactions that were rolled back on their last try.
    std::map<int, std::size_t> errors;    ///< Failed statements by code, but for deadlocks.
    double seconds = 0;                   ///< Without the time to set up the tables.
    std::vector<MetDeadlock> met;         ///< Those whose report could be read before the next replaced it.
    std::vector<DeadlockGroup> groups;    ///< Their examples are positions in `met`.
    std::vector<Place> snapshotConflicts; ///< Of error 1020, one for each kind of job.
    Coverage coverage;

    double perSecond() const { return seconds > 0 ? static_cast<double>(transactions) / seconds : 0; }
    /// One sentence with all its figures.
    std::string summary() const;
};

struct LoadOptions {
    static constexpr std::size_t mostClients = 200;

    std::size_t clients = 6;
    /// Asked after each round, which is one pass through the jobs on fresh tables. Without it there is one round.
    std::function<bool(const LoadResult&)> enough;
};

LoadResult replayUnderLoad(Workbench& bench, const std::vector<SetupStatement>& setup, const Jobs& jobs,
                           const LoadOptions& options = {});

} // namespace lockscope::load
