#pragma once

#include "core/case/casefile/finding.h"
#include "core/fix/advice/wait_kinds.h"
#include "core/search/changes/planner.h"

namespace lockscope {

/// What the commands and the window both do, so that they cannot come to different results.

/// Gives a server that is like this one, such as `mysql 8.4`; for an empty name, any.
using ServerLike = std::function<Server(const std::string& wanted)>;

/// Replays each scenario to its end.
std::vector<Recording> replayEach(const std::vector<Scenario>& scenarios, const ServerLike& serverLike,
                                  const std::stop_token& stop);

/// A script with the tables that the transactions reach on a server, their parents, and made-up rows. It only reads.
std::string setupFromServer(const Endpoint& server, const std::string& database, const Strings& transactions,
                            const std::stop_token& stop);

/// Reproduces one of the incidents' deadlocks. The bench is best on `nearestServer(deadlock)`.
Reproduction reproduceIncident(Workbench& bench, const Recording& incidents, const Deadlock& deadlock,
                               ReproduceOptions options = {});
/// Tests fixes on the finding's scenario. What that scenario only guesses makes their verdicts conditional.
FixReport testFixes(Workbench& bench, const Finding& finding, ProveOptions options = {});
/// Both. Where reproducing fails, the finding has the report's own cause, and advice that is untested.
Finding explainAndFix(Workbench& bench, const Recording& incidents, const Deadlock& deadlock,
                      const ReproduceOptions& reproducing = {}, const ProveOptions& proving = {});

/// The cause of a kind of wait, as the capture shows it, with fixes that are tested by the waiting that they save.
Finding explainWait(const Recording& capture, const WaitKind& kind, const ServerLike& serverLike,
                    const std::stop_token& stop, const ProveOptions& proving = {});

/// The kinds of deadlock of incidents that have their logs and definitions, as `fixApplication` takes them.
std::vector<changes::Kind> reportedKinds(const Recording& incidents);

/// One list of changes for the deadlocks of the reports, if any, and for all that the logs' transactions can have.
changes::ChangeList fixApplication(const InputFiles& reports, const InputFiles& logs, const Dump& dump,
                                   changes::PlanOptions options);

} // namespace lockscope
