#pragma once

#include "core/base/model/table.h"
#include "core/sql/statement.h"

namespace lockscope::attach {

/// What a statement may touch. It errs on the side of more, since it only rules interleavings out.
class Footprint {
public:
    enum class Use {
        Reads,   ///< What is committed.
        Locks,   ///< Or lets go of its locks.
        Appends, ///< A row with a generated key and no other unique one, which no other such row can be in the way of.
        Commits  ///< A change.
    };

    /// An empty table stands for all, and an empty key for all its rows.
    void add(Use use, const std::string& table, const std::string& key = {});
    void add(const Footprint& other);
    /// Whether the order of the two can matter.
    bool conflictsWith(const Footprint& other) const;

private:
    struct Touch {
        Use use;
        std::string table;
        std::string key;
        bool operator==(const Touch&) const = default;
    };
    std::vector<Touch> m_touches;
};

/// What one connection's transaction has done so far.
class OpenTransaction {
public:
    /// For its next statement. `alone` says that the statement commits by itself.
    Footprint footprintOf(const sql::Statement& statement, const Catalog& catalog, bool alone) const;
    void note(const sql::Statement& statement, const Catalog& catalog);
    /// What its end lets go of and shows to others.
    const Footprint& ending() const { return m_ending; }
    void end();

private:
    Footprint m_ending;
    std::string m_isolation;
    bool m_hasSnapshot = false;
};

/// Whether no other request can tell when it ran, so that it need not be held.
bool isInvisible(const sql::Statement& statement, const Catalog& catalog);

} // namespace lockscope::attach
