#pragma once

#include "core/run/explore/footprint.h"
#include "core/server/workbench.h"
#include "core/sql/statement.h"

namespace lockscope {

/// What is known of a step before it runs.
struct PlannedStep {
    Step step; ///< Without its pause and its note.
    sql::Statement statement;
    sql::Reach reach;
    Footprint unlisted;         ///< What it touches that no list of locks shows.
    Footprint bound;            ///< The most that its locks can touch, for when they cannot be listed.
    bool onePoint = false;      ///< It locks one record of the setup by its primary key, which `bound` names.
    bool listable = false;      ///< In a transaction, the locks that stand after it show all that it looked at.
    bool hidden = false;        ///< The server may list none of its locks, as 5.7 does for a reader.
    bool releases = false;      ///< It can free locks even though a transaction is open afterwards.
    bool locksSeveral = false;  ///< It can take locks one after another, and wait in between.
    bool readsUnlocked = false; ///< It acts on what it has read without a lock, or frees locks as it goes.
    bool scansLoosely = false;  ///< It scans with no gap locks, so rows can move past it.
    bool mergesLoosely = false; ///< It does so through several indexes at once.
};

/// What one session runs.
struct Program {
    std::string session;
    std::vector<PlannedStep> steps;
};

class Plan {
public:
    /// Stands in a footprint where a table would.
    static constexpr const char* namedLocks = "(named locks)";

    /// The bench has to hold the scenario's tables, as they were set up. With `waitsMatter`, an order in which a
    /// session waits counts as different from one in which it comes late enough not to.
    Plan(Workbench& bench, const Scenario& scenario, bool waitsMatter);

    const Scenario& scenario() const { return m_scenario; }
    const std::vector<Program>& programs() const { return m_programs; }
    const Catalog& catalog() const { return *m_catalog; }
    const sql::Reach& changes() const { return m_changes; }
    /// What a listed lock touches.
    Footprint footprintOf(const Lock& lock) const;

private:
    void readStableRecords(Workbench& bench);
    void readSettings(const Workbench& bench);
    bool isStable(const std::string& table, const Key& key) const;
    std::optional<Access> pointOf(const PlannedStep& planned) const;
    Access namedLockOf(const PlannedStep& planned) const;
    void bindLocks(PlannedStep& planned) const;
    void bindReads(Program& program) const;

    const Scenario& m_scenario;
    std::shared_ptr<const Catalog> m_catalog;
    sql::Reach m_changes;
    bool m_waitsMatter;
    bool m_listsLocks;
    bool m_hidesReaders;
    bool m_weakIsolation = false;
    bool m_dirtyReads = false;
    bool m_readsLock = false;
    bool m_checksSnapshots = false;
    bool m_changesDefinitions = false;
    /// By table: the keys of the setup's rows that no step can add or remove, each under a `recordName` that is its
    /// alone.
    std::map<std::string, std::map<std::string, Row>> m_stable;
    std::vector<Program> m_programs;
};

} // namespace lockscope
