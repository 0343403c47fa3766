#pragma once

#include "core/fix/advice/fix.h"
#include "core/search/scan/origin.h"

#include <cstdint>

namespace lockscope::scan {

/// A template that takes locks.
struct TemplateSummary {
    std::string name; ///< From its query tags, or else what it does first.
    Strings statements;
    std::uint64_t count = 0;
};

/// Templates that were seen to deadlock with each other.
struct Clash {
    std::vector<std::size_t> templates; ///< One for each session, by position in the report.
    Strings ids;                        ///< One for each set of statements that waited.
};

/// A deadlock that a scenario has produced on the server.
struct Finding {
    std::string id; ///< Follows from the waiting statements, whatever their values.
    Diagnosis cause;
    Strings tables;
    Strings statements; ///< The waiting ones.
    Strings assumptions;
    std::vector<Origin> origins;
    Scenario scenario;
    std::vector<Clash> clashes; ///< The first is the scenario's.
    std::vector<Fix> fixes;
    std::uint64_t runs = 0; ///< How often the log runs its templates.
    bool known = false;     ///< The baseline has it.

    Strings ids() const;
};

struct Report {
    std::string server; ///< That it ran on, such as `mysql-8.4`.
    std::uint64_t statements = 0;
    std::uint64_t transactions = 0;
    std::size_t allTemplates = 0;
    std::vector<TemplateSummary> templates;
    std::size_t pairs = 0; ///< That could form a cycle.
    std::size_t rings = 0;
    std::size_t tried = 0;         ///< Of the pairs and rings.
    std::vector<Finding> findings; ///< The likeliest first.
    Coverage coverage;
    Strings lackingTables;
    Strings warnings;
    bool finished = false;
    std::vector<Finding> races; ///< What goes wrong with no deadlock.
    Strings gone;               ///< The baseline's ids that a complete scan no longer finds.

    bool complete() const { return finished && coverage.complete(); }
};

/// Makes one of the findings that have one cause, marks those of the baseline, and ranks them.
std::vector<Finding> mergeFindings(std::vector<Finding> found, const std::vector<TemplateSummary>& templates,
                                   const Strings& baseline);

std::string findingId(Strings waitingFingerprints);
/// By which a baseline accepts it. Empty for one that more time would close.
std::string gapId(const Gap& gap);
/// The ids in a list of them, or in the JSON of an earlier scan.
Strings parseBaseline(std::string_view text);
std::string writeBaseline(const Report& report);

} // namespace lockscope::scan
