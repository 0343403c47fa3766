#pragma once

#include "core/scenario/scenario.h"
#include "core/server/capabilities.h"
#include "core/sql/statement.h"

namespace lockscope {

/// What a step can touch. Two steps whose footprints do not conflict give the same result in either order.
/// It errs towards conflict: whatever is not understood touches everything.
struct Footprint {
    enum class Use { Share, Exclude, ReadCommitted, Commit };
    struct Access {
        std::string table;
        std::string row; ///< Empty for the whole table, with its gaps.
        Use use = Use::Share;

        bool operator==(const Access&) const = default;
    };

    std::vector<Access> accesses;
    bool everything = false;

    bool empty() const { return !everything && accesses.empty(); }
    void add(const Footprint& other);
    /// With the changes made visible to other sessions' reads.
    Footprint committed() const;
    bool conflictsWith(const Footprint& other) const;
};

struct PlannedStep {
    Step step; ///< Without its pause and its note.
    sql::Statement statement;
    Footprint footprint;
    bool releases = false;     ///< Can end a transaction, or free its locks.
    bool locksSeveral = false; ///< Can lock records that exist one after another, so that a pause may matter.
};

/// What one session runs.
struct Program {
    std::string session;
    std::vector<PlannedStep> steps;
};

std::vector<Program> planSessions(const Scenario& scenario, const Catalog& catalog, const Capabilities& server);

} // namespace lockscope
