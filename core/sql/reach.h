#pragma once

#include "core/base/model/table.h"
#include "core/sql/statement.h"

#include <map>

namespace lockscope::sql {

struct TableUse {
    bool inserts = false;
    bool deletes = false;
    bool updates = false;
    bool movesEntries = false; ///< An update can change a column that an index holds.
    bool searched = false;     ///< Its rows are looked for: it is more than the target of a plain INSERT.

    bool writes() const { return inserts || deletes || updates; }
    bool addsEntries() const { return inserts || movesEntries; }
    bool removesEntries() const { return deletes || movesEntries; }
};

/// The most that a statement can touch, through views, triggers, routines and foreign keys. It is an upper bound:
/// every name that could be a table counts as one. What the statement does touch, only running it tells.
struct Reach {
    std::map<std::string, TableUse> tables;
    std::vector<const StoredProgram*> programs; ///< Into the catalog.
    bool everything = false;                    ///< No bound is known.
    bool namedLocks = false;
    bool locksRows = false;
    bool skipsLocks = false;     ///< SKIP LOCKED or NOWAIT.
    bool programsSelect = false; ///< A trigger or a routine has a query.
    bool replaces = false;
    bool endsTransactions = false; ///< A routine commits or rolls back.
    bool handlesErrors = false;    ///< A program declares a handler.
    bool buildsStatements = false; ///< A procedure runs dynamic SQL.

    void add(const Reach& other);
    bool writes() const;
    /// Whether triggers or routines run statements of their own.
    bool runsPrograms() const;
};

Reach reachOf(std::string_view statement, const Catalog& catalog);

/// The columns that an UPDATE or an ON DUPLICATE KEY UPDATE assigns.
Expressions assignedColumns(const Statement& statement);

} // namespace lockscope::sql
