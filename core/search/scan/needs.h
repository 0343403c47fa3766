#pragma once

#include "core/search/scan/request.h"

namespace lockscope::scan {

/// Columns with their SQL expressions.
using Cells = std::map<std::string, std::string>;

/// What a request takes for granted about the data. The dump may be older or newer than the log, or have no rows.
struct Need {
    enum class Kind { Absent, Row, SomeRow };

    Kind kind = Kind::Row;
    const Table* table = nullptr;
    Cells key;
    Cells state; ///< What its conditions ask of that row.
    Cells links; ///< The other keys of the request that the row refers to.
};

/// Some statements work with or without their rows: an upsert, an INSERT IGNORE, a DELETE of what is then written
/// again.
enum class OptionalRows { AsDumped, Missing, Present };

std::vector<Need> needsOf(const Request& request, const Catalog& catalog, const Domains& domains,
                          OptionalRows optional = OptionalRows::AsDumped);
bool hasOptionalRows(const Request& request);
/// Whether no data can meet them all, so that these requests never run at the same time.
bool contradict(const std::vector<Need>& needs);

} // namespace lockscope::scan
