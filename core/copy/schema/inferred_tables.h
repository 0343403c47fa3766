#pragma once

#include "core/base/model/deadlock.h"

namespace lockscope {

/// CREATE TABLE statements for tables on which the report's statements run, and whose keys fit its records. They are
/// guesses: the real tables have more columns and indexes.
std::string inferredTables(const Deadlock& deadlock);

} // namespace lockscope
