#pragma once

#include "core/server/workbench.h"

namespace lockscope {

/// A read that found no row for a key, and the INSERT of that key that followed it.
struct FindOrCreate {
    std::string session;
    int readLine = 0;
    int insertLine = 0;
    std::string table;
    Strings columns;
    Strings values;
    bool unique = false; ///< A unique key lies within those columns.
};

/// A log shows one path through the code, in which such an INSERT has lost its `if`. This gives it back.
struct ConditionalScenario {
    Scenario scenario;
    std::vector<FindOrCreate> found;

    /// What that takes for granted.
    Coverage coverage() const;
};

ConditionalScenario withConditionalInserts(Workbench& bench, const Scenario& scenario, std::int64_t timestamp);

} // namespace lockscope
