#pragma once

#include "core/input/trace/log_entry.h"

#include <deque>

namespace lockscope::trace {

/// Whether these times mostly fall, as in an export that starts with the newest entry.
bool runsBackwards(const std::vector<Microseconds>& times);

/// Keeps a log's entries, to give them last first.
class ReversedEntries {
public:
    static constexpr std::size_t mostBytes = std::size_t{256} << 20U;

    /// Throws Error past the limit.
    void add(const Entry& entry);
    void giveTo(const EntrySink& sink) const;

private:
    std::deque<std::string> m_texts;
    std::vector<Entry> m_entries;
    std::size_t m_bytes = 0;
};

} // namespace lockscope::trace
