#include "core/base/store/recording_reader.h"

#include "core/base/store/codec.h"
#include "core/base/store/database.h"
#include "core/base/store/recording_file.h"
#include "core/base/store/tables.h"

#include <filesystem>

#include <limits>
#include <list>
#include <mutex>

namespace lockscope {

using namespace store;

namespace {

/// The number of a step, counted from the first that is left; 0 for one that is gone.
void renumberStep(int& number, const RecordingReader::Origin& origin)
{
    number = number > origin.step ? number - origin.step : 0;
}

void renumber(Recording& recording, const RecordingReader::Origin& origin)
{
    for (auto& moment : recording.moments) {
        renumberStep(moment.step, origin);
        moment.deadlock = moment.deadlock < origin.deadlock ? -1 : moment.deadlock - origin.deadlock;
        if (moment.deadlock >= std::ssize(recording.deadlocks) ||
            (moment.kind == MomentKind::Deadlock && moment.deadlock < 0 && recording.source != Source::Replay))
            throw Damage(say("a deadlock is missing"));
    }
    for (auto& step : recording.steps) {
        renumberStep(step.number, origin);
        for (auto* position : {&step.sentAt, &step.settledAt, &step.endedAt}) {
            *position = *position < 0 ? -1 : std::max(*position - origin.moment, 0);
            if (*position >= recording.size())
                throw Damage(say("a moment is missing"));
        }
    }
    for (auto& deadlock : recording.deadlocks) {
        if (deadlock.victim < 0 || deadlock.victim > std::ssize(deadlock.transactions))
            throw Damage(say("a transaction is missing"));
        deadlock.forEachLock([&](Lock& lock) { renumberStep(lock.step, origin); });
        for (auto& transaction : deadlock.transactions)
            renumberStep(transaction.step, origin);
    }
    for (auto& group : recording.groups)
        std::erase_if(group.examples, [&](int each) { return each < 0 || each >= std::ssize(recording.deadlocks); });
}

template <typename Item>
void dropFront(std::vector<Item>& items, int& origin, int first)
{
    items.erase(items.begin(), items.begin() + std::clamp<std::ptrdiff_t>(first - origin, 0, std::ssize(items)));
    origin = first;
}

} // namespace

class RecordingReader::File {
public:
    explicit File(const std::string& path) : m_path(path), m_database(path, path) {}

    /// Runs `work` on one state of the file, and alone.
    void use(const std::function<void(Database&)>& work)
    {
        const std::scoped_lock lock(m_mutex);
        try {
            m_database.transaction([&] { work(m_database); });
        } catch (const Damage& damage) {
            throw Error(say("{} is damaged: {}. If it was copied, copy it again.", m_path, damage.what()));
        }
    }

    template <typename Item>
    std::optional<Item> find(std::string_view table, std::int64_t id)
    {
        std::optional<Item> item;
        m_database.run(fmt::format("SELECT body FROM {} WHERE id = ?", table), {id},
                       [&](const Cursor& row) { item = decode<Item>(unpack(row.bytes(0))); });
        return item;
    }

    template <typename Item>
    Item get(std::string_view table, std::int64_t id)
    {
        auto item = find<Item>(table, id);
        if (!item)
            throw Damage(say("entry {} of '{}' is missing", id, table));
        return std::move(*item);
    }

    /// Appends the entries that follow `items`, whose first has the id `first`.
    template <typename Item>
    void extend(std::string_view table, std::vector<Item>& items, int first)
    {
        m_database.run(fmt::format("SELECT id, body FROM {} WHERE id >= ? ORDER BY id", table),
                       {first + std::ssize(items)}, [&](const Cursor& row) {
                           if (row.number(0) != first + std::ssize(items))
                               throw Damage(say("entry {} of '{}' is missing", first + std::ssize(items), table));
                           items.push_back(decode<Item>(unpack(row.bytes(1))));
                       });
    }

    /// Views ask for frames while they paint, so a frame that cannot be had says so instead of throwing.
    std::shared_ptr<const Frame> frame(int id, const Origin& origin)
    {
        std::shared_ptr<const Frame> found;
        try {
            use([&](Database&) { found = cachedFrame(id, origin); });
        } catch (const Error& error) {
            found = std::make_shared<const Frame>(Frame{.notes = {error.what()}, .unreadable = true});
        }
        return found;
    }

private:
    std::shared_ptr<const Frame> cachedFrame(int id, const Origin& origin)
    {
        constexpr std::size_t mostKept = 16;
        const std::pair key(id, origin.step);
        if (const auto* kept = findIf(m_recent, [&](const auto& entry) { return entry.first == key; }))
            return kept->second;
        m_recent.emplace_front(key, std::make_shared<const Frame>(loadFrame(id, origin)));
        m_recent.resize(std::min(m_recent.size(), mostKept));
        return m_recent.front().second;
    }

    Frame loadFrame(int id, const Origin& origin)
    {
        auto stored = find<StoredFrame>("frames", id);
        if (!stored)
            return {.notes = {say("This moment is no longer in the file: its size limit keeps only the newest part.")}};
        auto frame = std::move(stored->rest);
        for (const auto part : stored->locks)
            std::ranges::move(get<Locks>("parts", part), std::back_inserter(frame.locks));
        for (const auto part : stored->strips)
            frame.strips.push_back(std::make_shared<const IndexStrip>(get<IndexStrip>("parts", part)));
        for (const auto part : stored->data)
            frame.data.push_back(std::make_shared<const TableData>(get<TableData>("parts", part)));
        for (const auto& wait : frame.waits)
            if (std::max(wait.request, wait.obstacle) >= std::ssize(frame.locks))
                throw Damage(say("a lock is missing"));
        for (auto& lock : frame.locks)
            renumberStep(lock.step, origin);
        for (auto& session : frame.sessions)
            renumberStep(session.step, origin);
        return frame;
    }

    std::string m_path;
    std::mutex m_mutex;
    Database m_database;
    std::list<std::pair<std::pair<int, int>, std::shared_ptr<const Frame>>> m_recent;
};

RecordingReader::RecordingReader(const std::string& path) : m_file(std::make_shared<File>(path))
{
    if (!isRecordingFile(path))
        throw Error(say("{} is not a LockScope recording.", path));
    m_file->use([&](Database& database) {
        if (const auto format = database.number("PRAGMA user_version").value_or(0); format > fileFormat)
            throw Error(say("{} was made by a newer LockScope: it has format {}, and this one reads up to format {}. "
                            "Update LockScope to open it.",
                            path, format, fileFormat));
    });
}

void RecordingReader::verify()
{
    m_file->use([](Database& database) {
        for (const auto* table : allTables)
            database.run(fmt::format("SELECT crc, body, id FROM {}", table), {}, [&](const Cursor& row) {
                if (row.number(0) != checksum(row.bytes(1)))
                    throw Damage(say("entry {} of '{}' fails its checksum", row.number(2), table));
            });
        if (database.number("SELECT (SELECT COUNT(*) FROM frames) - (SELECT COUNT(*) FROM moments)") != 0)
            throw Damage(say("a frame is missing"));
    });
}

void RecordingReader::readNewEntries(int mostMoments)
{
    m_file->use([&](Database& database) {
        const auto firstOf = [&](std::string_view table, int moment, std::int64_t otherwise) {
            const auto id = database.number(
                fmt::format("SELECT id FROM {} WHERE moment >= ? ORDER BY id LIMIT 1", table), {moment});
            return static_cast<int>(id.value_or(otherwise));
        };
        const auto end = database.number("SELECT MAX(id) + 1 FROM moments").value_or(0);
        const int first = firstOf("moments", static_cast<int>(std::max<std::int64_t>(end - mostMoments, 0)), 0);
        if (first > 0) {
            const auto last = [&](std::string_view table) {
                return database.number(fmt::format("SELECT MAX(id) + 1 FROM {}", table)).value_or(0);
            };
            dropFront(m_kept.moments, m_origin.moment, first);
            dropFront(m_kept.steps, m_origin.step, std::max(firstOf("steps", first, last("steps")) - 1, m_origin.step));
            dropFront(m_kept.deadlocks, m_origin.deadlock,
                      std::max(firstOf("deadlocks", first, last("deadlocks")), m_origin.deadlock));
        }
        for (auto& step : m_kept.steps)
            if (step.status == StepStatus::Waiting)
                step = m_file->find<StepRecord>("steps", step.number).value_or(step);
        m_file->extend("moments", m_kept.moments, m_origin.moment);
        m_file->extend("steps", m_kept.steps, m_origin.step + 1);
        m_file->extend("deadlocks", m_kept.deadlocks, m_origin.deadlock);

        auto summary = m_file->get<Recording>("head", summaryEntry);
        const auto crc = database.number("SELECT crc FROM head WHERE id = ?", {catalogEntry}).value_or(0);
        summary.catalog = crc == m_catalogChecksum
                              ? m_kept.catalog
                              : std::make_shared<const Catalog>(m_file->get<Catalog>("head", catalogEntry));
        m_catalogChecksum = crc;
        summary.moments = std::move(m_kept.moments);
        summary.steps = std::move(m_kept.steps);
        summary.deadlocks = std::move(m_kept.deadlocks);
        m_kept = std::move(summary);
    });
}

Recording RecordingReader::read(int mostMoments)
{
    readNewEntries(mostMoments);
    auto recording = m_kept;
    m_file->use([&](Database&) { renumber(recording, m_origin); });
    recording.frames.resize(recording.moments.size());
    recording.loadFrame = [file = m_file, origin = m_origin](const Recording&, int position) {
        return file->frame(origin.moment + position, origin);
    };
    if (m_origin.moment > 0)
        recording.warnings.push_back(say("Only the newest part is kept: {} came before it.",
                                         counted(static_cast<std::size_t>(m_origin.moment), "moment", "moments")));
    return recording;
}

bool isRecordingFile(const std::string& path)
{
    // Reading a pipe would use up its start.
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
        return false;
    constexpr std::size_t idOffset = 68;
    const auto start = firstBytes(path, idOffset + 4);
    return start.starts_with("SQLite format 3") && start.ends_with("LkSc");
}

Recording openRecording(const std::string& path)
{
    RecordingReader reader(path);
    reader.verify();
    return reader.read(std::numeric_limits<int>::max());
}

} // namespace lockscope
