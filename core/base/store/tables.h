#pragma once

#include <array>

/// These tables have one shape: an id, the moment that added the entry, a checksum, and JSON packed with zlib.
/// docs/recordings.md describes them.
namespace lockscope::store {

inline constexpr std::array allTables{"head", "moments", "frames", "steps", "deadlocks", "parts"};

// The ids in `head`.
inline constexpr int summaryEntry = 1;
inline constexpr int catalogEntry = 2;

} // namespace lockscope::store
