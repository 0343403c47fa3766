#pragma once

#include "core/base/model/deadlock.h"

namespace lockscope {

/// Sets the lock's key from its record dump. Without a definition that fits the dump, the key is a marked guess.
/// Gives false when the catalog has the table but it does not fit.
bool decodeKey(Lock& lock, const Catalog& catalog);

/// Decodes every key, and adds caveats on keys that are guessed, cut or missing.
void decodeKeys(Deadlock& deadlock, const Catalog& catalog);

/// The columns that a record dump holds, by name: all of the row for a clustered record.
std::vector<std::pair<const Column*, Value>> decodeColumns(const Lock& lock, const Table& table);

/// A key from performance_schema's LOCK_DATA.
Key parseLockData(std::string_view data, const std::vector<RecordField>& fields);

} // namespace lockscope
