#include "core/run/replay/frame_history.h"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace lockscope {
namespace pooling {

/// A list, as stretches of a pool: each a first position and a length.
using Stretches = std::vector<std::pair<std::size_t, std::size_t>>;

std::string contentOf(const Row& row)
{
    return Key{row}.identity();
}

std::string contentOf(const Key& key)
{
    return fmt::format("{}{:d}{:d}{:d}", key.identity(), key.supremum, key.guessed, key.cut);
}

std::string contentOf(const IndexRecord& record)
{
    return fmt::format("{}{}{:d}", contentOf(record.key), static_cast<int>(record.state), record.adjacent);
}

std::string contentOf(const Lock& lock)
{
    return fmt::format("{}{}{:d}{:d}{:d}{:d}{:d} {} {} {} {} {} {}", lock.identity(), contentOf(lock.key), lock.granted,
                       lock.paused, lock.inferred, lock.deleteMarked, lock.innerPage, lock.page.value_or(-1),
                       lock.heapNo, lock.step, lock.order, lock.line, lock.origin);
}

/// Holds each item once for as long as it stays in its list.
template <typename Item>
class Pool {
public:
    Stretches add(const std::vector<Item>& items)
    {
        Stretches stretches;
        std::unordered_map<std::string, std::size_t> present;
        for (const auto& item : items) {
            auto content = contentOf(item);
            const auto known = m_latest.find(content);
            const auto position = known != m_latest.end() ? known->second : m_items.size();
            if (position == m_items.size())
                m_items.push_back(item);
            present.emplace(std::move(content), position);
            if (!stretches.empty() && stretches.back().first + stretches.back().second == position)
                ++stretches.back().second;
            else
                stretches.emplace_back(position, 1);
        }
        m_latest = std::move(present);
        return stretches;
    }

    std::vector<Item> get(const Stretches& stretches) const
    {
        std::vector<Item> items;
        for (const auto& [first, length] : stretches)
            std::copy_n(m_items.begin() + static_cast<std::ptrdiff_t>(first), length, std::back_inserter(items));
        return items;
    }

private:
    std::deque<Item> m_items;
    std::unordered_map<std::string, std::size_t> m_latest;
};

std::vector<IndexRecord>& itemsOf(IndexStrip& strip)
{
    return strip.records;
}

std::vector<Row>& itemsOf(TableData& data)
{
    return data.content.rows;
}

/// The versions of one index's records, or of one table's rows. Frames that shared a version still do when loaded.
template <typename Part, typename Item>
class Versions {
public:
    std::size_t add(const std::shared_ptr<const Part>& part)
    {
        if (m_versions.empty() || m_versions.back().whole.lock() != part) {
            auto shell = *part;
            auto stretches = m_pool.add(std::exchange(itemsOf(shell), std::vector<Item>()));
            m_versions.push_back({std::move(shell), std::move(stretches), part});
        }
        return m_versions.size() - 1;
    }

    std::shared_ptr<const Part> get(std::size_t position)
    {
        auto& version = m_versions.at(position);
        if (auto alive = version.whole.lock())
            return alive;
        auto part = std::make_shared<Part>(version.shell);
        itemsOf(*part) = m_pool.get(version.stretches);
        version.whole = part;
        return part;
    }

private:
    struct Version {
        Part shell;
        Stretches stretches;
        std::weak_ptr<const Part> whole;
    };

    Pool<Item> m_pool;
    std::vector<Version> m_versions;
};

} // namespace pooling

using namespace pooling;

struct FrameHistory::Store {
    using Strips = Versions<IndexStrip, IndexRecord>;
    using Tables = Versions<TableData, Row>;

    struct Kept {
        Frame shell;
        Stretches locks;
        std::vector<std::pair<Strips*, std::size_t>> strips;
        std::vector<std::pair<Tables*, std::size_t>> data;
    };

    std::mutex mutex;
    Pool<Lock> locks;
    std::map<Strings, Strips> strips;
    std::map<std::string, Tables> tables;
    std::map<int, Kept> frames;
    /// Views ask for a frame and its neighbours again and again.
    std::deque<std::pair<int, std::shared_ptr<const Frame>>> recent;
};

FrameHistory::FrameHistory() : m_store(std::make_unique<Store>()) {}

FrameHistory::~FrameHistory() = default;

bool FrameHistory::isWorthKeeping(const Frame& frame)
{
    constexpr std::size_t fewItems = 150;
    auto items = frame.locks.size();
    for (const auto& table : frame.data)
        items += table->content.rows.size();
    return items > fewItems;
}

void FrameHistory::keep(int position, const std::shared_ptr<const Frame>& frame)
{
    const std::scoped_lock guard(m_store->mutex);
    auto& kept = m_store->frames[position];
    kept.shell = {
        .waits = frame->waits, .sessions = frame->sessions, .unlisted = frame->unlisted, .notes = frame->notes};
    kept.locks = m_store->locks.add(frame->locks);
    for (const auto& strip : frame->strips) {
        auto& versions = m_store->strips[{strip->table, strip->partition, strip->index}];
        kept.strips.emplace_back(&versions, versions.add(strip));
    }
    for (const auto& data : frame->data) {
        auto& versions = m_store->tables[data->table];
        kept.data.emplace_back(&versions, versions.add(data));
    }
}

std::shared_ptr<const Frame> FrameHistory::load(int position)
{
    const std::scoped_lock guard(m_store->mutex);
    auto& recent = m_store->recent;
    if (const auto* known = findIf(recent, [&](const auto& each) { return each.first == position; }))
        return known->second;
    const auto& kept = m_store->frames.at(position);
    auto frame = std::make_shared<Frame>(kept.shell);
    frame->locks = m_store->locks.get(kept.locks);
    for (const auto& [versions, version] : kept.strips)
        frame->strips.push_back(versions->get(version));
    for (const auto& [versions, version] : kept.data)
        frame->data.push_back(versions->get(version));
    constexpr std::size_t mostRecent = 4;
    recent.emplace_front(position, frame);
    recent.resize(std::min(recent.size(), mostRecent));
    return frame;
}

} // namespace lockscope
