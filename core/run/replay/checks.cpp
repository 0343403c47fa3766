#include "core/run/replay/checks.h"

namespace lockscope {

std::vector<CheckResult> runChecks(Workbench& bench, const std::vector<Check>& checks)
{
    return mapped(checks, [&](const Check& check) {
        const auto result = bench.connect()->attempt(check.sql);
        const bool single = result.set && result.set->rows.size() == 1 && result.set->columns.size() == 1;
        const auto value = single ? result.set->rows[0][0].value_or("NULL") : "";
        return CheckResult{check.name, value == "1",
                           result.error != 0 ? bench.asWritten(result.message)
                           : single          ? say("it returned {}", value)
                                             : say("it did not return a single value")};
    });
}

} // namespace lockscope
