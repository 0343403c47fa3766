#include "core/input/trace/time_order.h"

#include "core/base/model/error.h"

namespace lockscope::trace {

bool runsBackwards(const std::vector<Microseconds>& times)
{
    std::size_t rising = 0;
    std::size_t falling = 0;
    for (std::size_t i = 1; i < times.size(); ++i) {
        rising += times[i] > times[i - 1] ? 1 : 0;
        falling += times[i] < times[i - 1] ? 1 : 0;
    }
    return falling > 1 && falling > 3 * rising;
}

void ReversedEntries::add(const Entry& entry)
{
    auto& kept = m_entries.emplace_back(entry);
    for (auto* text : {&kept.text, &kept.user, &kept.database})
        if (!text->empty())
            *text = m_texts.emplace_back(*text);
    if ((m_bytes += sizeof(Entry) + entry.text.size()) > mostBytes)
        throw Error(say("The log starts with its newest entry, and is too large to be reversed: the limit is {} "
                        "MB. Export it oldest first.",
                        mostBytes >> 20U));
}

void ReversedEntries::giveTo(const EntrySink& sink) const
{
    std::for_each(m_entries.rbegin(), m_entries.rend(), sink);
}

} // namespace lockscope::trace
