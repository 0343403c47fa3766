#pragma once

#include "core/case/casefile/finding.h"
#include "core/fix/advice/wait_kinds.h"
#include "core/search/changes/planner.h"

namespace lockscope {

/// What the commands and the window both do, so that they cannot come to different results.

/// Reproduces one of the incidents' deadlocks. The bench is best on `nearestServer(deadlock)`.
Reproduction reproduceIncident(Workbench& bench, const Recording& incidents, const Deadlock& deadlock,
                               ReproduceOptions options = {});
/// Tests fixes on the finding's scenario. What that scenario only guesses makes their verdicts conditional.
FixReport testFixes(Workbench& bench, const Finding& finding, ProveOptions options = {});
/// Both. Where reproducing fails, the finding has the report's own cause, and advice that is untested.
Finding explainAndFix(Workbench& bench, const Recording& incidents, const Deadlock& deadlock,
                      const ReproduceOptions& reproducing = {}, const ProveOptions& proving = {});

/// The cause of a kind of wait, as the capture shows it. Fixes are tested only where a small copy has that cause too:
/// it has neither the crowd of a hot row nor the rows of a large batch.
Finding explainWait(const Recording& capture, const WaitKind& kind,
                    const std::function<Server(const std::string& wanted)>& serverLike, const std::stop_token& stop,
                    const ProveOptions& proving = {});

/// One list of changes for the deadlocks of the reports, if any, and for all that the logs' transactions can have.
changes::ChangeList fixApplication(const InputFiles& reports, const InputFiles& logs, const Dump& dump,
                                   changes::PlanOptions options);

} // namespace lockscope
