#pragma once

#include "core/base/model/lock.h"
#include "core/sql/statement.h"

#include <map>

namespace lockscope::building {

/// SQL values by column name.
using Values = std::map<std::string, std::string>;

/// Such as `a = 1 AND b = 2`.
std::string equalities(const Values& values, std::string_view separator);

/// The rows of the table that the statement inserts, or else some that meet its conditions.
std::vector<Values> rowsNamedBy(const sql::Statement& statement, const Table& table);

/// The columns of a lock's key; none where that is a guess.
Values keyOf(const Lock& lock, const Table& table);

} // namespace lockscope::building
