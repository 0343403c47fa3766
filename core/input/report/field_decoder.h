#pragma once

#include "core/base/model/lock.h"

/// InnoDB's storage formats, one value at a time.
namespace lockscope {

/// The readable value of a stored field. Gives nothing when the bytes cannot be of that column.
std::optional<std::string> decodeField(const RawField& field, const Column& column);

/// What a field most likely is, from its length and its first byte.
std::string guessField(const RawField& field);

/// A DATE, YEAR, ENUM or SET from the integer that stores it; any other integer as it is.
std::string fromStoredInteger(std::uint64_t value, const Column& column);

/// A value as SELECT returns it, brought to the form that decodeField gives.
std::string fromSelected(std::string value, const Column& column);

} // namespace lockscope
