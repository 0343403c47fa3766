#pragma once

#include "core/base/model/deadlock.h"
#include "core/fix/advice/diagnosis.h"
#include "core/server/workbench.h"

/// From a report and table definitions to a scenario that gives the same deadlock.
namespace lockscope {

inline constexpr std::chrono::seconds usualReproduceTime(13);

struct ReproduceProgress {
    double fraction = 0; ///< Of the time budget.
    int attempts = 0;
};

struct ReproduceOptions {
    std::chrono::milliseconds budget = usualReproduceTime;
    std::function<void(ReproduceProgress)> progress;
    std::vector<Deadlock> others; ///< Of the same log. Their statements are evidence of what the application runs.
    bool onlySeen = false;        ///< No statement and no setting may be guessed, only rows.
};

/// Another way to get the reported deadlock, with other guesses.
struct Explanation {
    Diagnosis cause;
    Scenario scenario;
};

struct Reproduction {
    /// The server's new report has the same statements waiting on the same indexes, in the same modes and kinds.
    bool reproduced = false;
    /// One way to get the deadlock, or else the closest attempt. It has no steps when nothing could be tried.
    Scenario scenario;
    /// The same with only the statements and rows that the deadlock needs, where that is less. Prove fixes on the
    /// whole.
    std::optional<Scenario> cutDown;
    bool asSeen = false;            ///< No statement in it is a guess.
    bool inferred = false;          ///< Its tables are guesses, since no definitions were given.
    bool sameLocks = true;          ///< Its keys, held locks and plans are the report's, as far as that shows them.
    std::optional<Deadlock> report; ///< The new one, with its raw text and decoded keys.
    Strings missing;                ///< What stood in the way, when it failed.
    Strings notes;                  ///< What had to be changed, and where the new report differs in detail.
    std::string server;
    int attempts = 0;
    Diagnosis reported;              ///< What the report says by itself, before any guess.
    std::vector<Explanation> others; ///< Each has been replayed.
};

/// Best run on `Server::startSandbox(nearestServer(deadlock))`. The catalog may come from any server;
/// with an empty one, the tables are inferred.
/// The bench's stop token cancels it.
Reproduction reproduce(Workbench& bench, const Deadlock& deadlock, const Catalog& catalog,
                       const ReproduceOptions& options = {});

} // namespace lockscope
