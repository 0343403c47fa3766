#pragma once

#include "core/base/model/recording.h"
#include "core/copy/schema/dump.h"
#include "core/run/explore/explorer.h"

/// Runs a program's real requests in every interleaving. A log has frozen the application's decisions; here it makes
/// them anew in each run, so a lost update shows, and so does a cure.
namespace lockscope::attach {

struct Options {
    static constexpr std::size_t mostRequests = 4;

    Strings requests;  ///< Commands for `sh -c`.
    std::string start; ///< One that runs a server process for them, if any.
    const Dump* schema = nullptr;
    std::string sandbox;
    std::chrono::seconds budget{120};
    bool records = false;
    std::function<void(int interleavings)> progress;
    std::stop_token stop;
};

struct RequestOutcome : Outcome {
    /// Those, counted from 1, that end with a status that they have in no one-after-another run.
    std::vector<int> failedRequests;
    Strings outputs;                    ///< Their last lines.
    Strings differences;                ///< Of an anomaly: where it differs from the nearest one-after-another run.
    std::optional<Recording> recording; ///< Of its scenario, if it is not clean and was asked for.

    bool wentWrong() const { return !clean() || !failedRequests.empty(); }
    std::string describe() const;
};

struct Result {
    int interleavings = 0;
    Coverage coverage;
    std::vector<RequestOutcome> outcomes;
};

/// Throws Error, and Cancelled.
Result searchRequests(const Options& options);

} // namespace lockscope::attach
