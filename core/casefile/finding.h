#pragma once

#include "core/verify/prover.h"

namespace lockscope {

/// What testing fixes gave for one kind of deadlock, or for a scenario of the user's own.
struct Finding {
    std::string incident; ///< The incidentKey of the deadlock that was reproduced; empty for the user's own scenario.
    std::string sandbox;  ///< On which it was reproduced; empty for the chosen server.
    Scenario scenario;
    FixReport report;

    /// The best proven fix, if there is one.
    const Fix* recommended() const;
};

using Findings = std::vector<Finding>;

/// Names a deadlock, wherever it stands in its recording and however its keys are decoded.
std::string incidentKey(const Deadlock& deadlock);

/// The group that holds this deadlock; null where the recording has no groups.
const DeadlockGroup* groupOf(const Recording& incidents, int deadlock);

/// The finding for this deadlock, or else for another of its kind.
const Finding* findingFor(const Findings& findings, const Recording& incidents, int deadlock);

} // namespace lockscope
