#pragma once

#include "core/base/model/table.h"

/// Makes up SQL values that fit a column.
namespace lockscope::building {

bool sameValue(const std::string& a, const std::string& b);

/// A value for a column that does not matter.
std::string neutralValue(const Column& column);

/// A value that sorts a little after this one, or before it when `distance` is negative.
std::string shiftedValue(const std::string& literal, const Column& column, int distance);

/// A value that is none of `taken`, and that sorts after them all if `high` is set.
std::string freshValue(const Column& column, const Strings& taken, bool high);

/// A value of the partitioning column that puts a row in this partition, if the definition tells one.
std::optional<std::string> valueInPartition(const Table& table, const Column& column, std::string_view partition);

/// An expression that gives a different value for each `n` from 0 to `count`, away from those that are taken.
std::string fillerValue(const Column& column, const Strings& taken, int count, bool high);

} // namespace lockscope::building
