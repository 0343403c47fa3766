#pragma once

#include "core/copy/builder/named_rows.h"

/// A report shows the statement inside a trigger. This guesses the one that fired it.
namespace lockscope::reproduction {

/// The trigger whose body has the statement; null when there is none.
const StoredProgram* triggerRunning(std::string_view statement, const Catalog& catalog);

/// What a trigger sees as NEW and OLD.
struct TriggerRow {
    building::Values fresh;
    building::Values old;

    /// Sets what is still open so that the trigger's statement, if it is on that table, works on the row with this key.
    void aim(const std::string& statement, const Table& table, const building::Values& key);
};

/// A statement on the trigger's table that fires it with this row. `serial` keeps apart the rows of different calls.
std::string firingStatement(const StoredProgram& trigger, TriggerRow row, const Catalog& catalog, int serial);

} // namespace lockscope::reproduction
