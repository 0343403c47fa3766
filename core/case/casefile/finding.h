#pragma once

#include "core/fix/verify/prover.h"
#include "core/search/reproduce/reproducer.h"

namespace lockscope {

/// What testing fixes gave for one kind of deadlock, or for a scenario of the user's own.
struct Finding {
    std::string
        incident; ///< The incidentKey of a deadlock, or the key of a kind of wait; empty for the user's own scenario.
    std::string sandbox; ///< On which it was reproduced; empty for the chosen server.
    Scenario scenario;
    FixReport report;
    std::optional<Scenario> cutDown; ///< Only the statements that the deadlock needs.
    Strings doubts;                  ///< What in the scenario is guessed, and so limits any proof.
    Strings missing;                 ///< What stood in the way, where reproducing failed.

    bool tablesInferred = false;
    Diagnosis reported; ///< What the report says by itself, where the scenario has guesses.

    std::vector<Explanation> others; ///< Other ways to get the reported deadlock.

    bool locksDiffer = false; ///< The scenario has the report's waits, but other keys, held locks or plans.

    /// The best fix that passed its tests, if there is one.
    const Fix* recommended() const;
    /// Whether the scenario with this text is its own, or one that the search made from it.
    bool hasScenario(const std::string& written) const;
};

using Findings = std::vector<Finding>;

/// With no report yet. Where reproducing failed, its scenario is the closest attempt.
Finding findingOf(const Deadlock& deadlock, const std::string& sandbox, const Reproduction& reproduction);

/// Names a deadlock, wherever it stands in its recording and however its keys are decoded.
std::string incidentKey(const Deadlock& deadlock);

std::optional<int> momentOfIncident(const Recording& incidents, const std::string& key);

/// The group that holds this deadlock; null where the recording has no groups.
const DeadlockGroup* groupOf(const Recording& incidents, int deadlock);

/// The one of whose transactions the logs have most.
const Deadlock& bestExample(const Recording& recording, const DeadlockGroup& group);

/// The finding for this deadlock, or else for another of its kind.
const Finding* findingFor(const Findings& findings, const Recording& incidents, int deadlock);

} // namespace lockscope
