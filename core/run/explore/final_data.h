#pragma once

#include "core/base/model/frame.h"
#include "core/server/workbench.h"

namespace lockscope {

/// Every table's rows, by the table's name.
using FinalData = std::map<std::string, ResultSet>;

FinalData readFinalData(Connection& connection, const Catalog& catalog);

inline FinalData readFinalData(Workbench& bench)
{
    return readFinalData(*bench.connect(), *bench.catalog());
}

} // namespace lockscope
