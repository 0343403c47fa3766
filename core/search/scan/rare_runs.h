#pragma once

#include "core/input/trace/templates.h"
#include "core/sql/binding.h"
#include "core/sql/literal.h"

#include <set>

namespace lockscope::scan {

/// Keeps the runs that a sample could miss: the first in which a column's values rise, or fall, and the first with a
/// value of another type, or with one more of a column's few values.
class RareRuns {
public:
    /// `position` is that of the run's template.
    void see(std::size_t position, const trace::Run& run);
    void addTo(trace::Template& shape, std::size_t position);

private:
    struct ColumnUse {
        std::string column; ///< With its table. Empty for a constant that goes with no column.
        sql::ValueUse use = sql::ValueUse::Other;
    };
    struct ValuesSeen {
        std::map<unsigned, int> traits; ///< How often each type and each direction has come.
        std::set<std::string> written;  ///< The first few.
    };
    struct Seen {
        std::map<std::pair<std::size_t, std::string>, ValuesSeen> values; ///< By place and column.
        std::vector<trace::Run> runs;
        std::size_t keptForValues = 0;
    };

    const std::vector<ColumnUse>& usesOf(std::string_view text, const std::vector<sql::Constant>& constants);

    std::vector<Seen> m_templates;
    std::map<std::uint64_t, std::vector<ColumnUse>> m_usesByShape;
};

} // namespace lockscope::scan
