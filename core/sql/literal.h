#pragma once

#include "core/base/model/key.h"

namespace lockscope::sql {

/// The SQL literal for a value in the readable form that keys use.
std::string writeLiteral(const Value& value, const Column* column);

/// Whether the statement has a `?` in the place of a value, as a prepared one does.
bool isTemplate(std::string_view statement);

/// Drivers and dumps put binary values between quotes as raw bytes. In hex they mean the same, and are text.
std::string withBytesInHex(std::string_view statement);

/// The key as a list of literals, as `pause at` takes it.
Strings writeKey(const Key& key, const std::vector<RecordField>& fields);

} // namespace lockscope::sql
