#pragma once

#include "core/reproduce/evidence.h"

namespace lockscope::reproduction {

struct GuessedRow {
    const Table* table = nullptr;
    Values values;
    Strings reported;                  ///< The columns that a record dump shows.
    bool present = true;               ///< An absent row is one that some session may insert, or look for in vain.
    std::vector<std::size_t> concerns; ///< The members whose wait is likely to be at this row.
};

/// One guess at the data and the settings under which the deadlock happened.
struct World {
    std::vector<GuessedRow> rows;
    Strings filler;        ///< Statements that add rows for the optimizer's sake.
    std::string isolation; ///< Empty for REPEATABLE READ.

    std::vector<SetupStatement> setup(const Evidence& evidence) const;
};

/// The likeliest world for number 0, and for each other number another that fits the evidence.
World guessWorld(const Evidence& evidence, unsigned number);

/// `INTO t (a, b) VALUES (1, 2)`
std::string intoClause(const Table& table, const Values& values);

} // namespace lockscope::reproduction
