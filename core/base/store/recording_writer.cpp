#include "core/base/store/recording_writer.h"

#include "core/base/store/codec.h"
#include "core/base/store/database.h"
#include "core/base/store/recording_file.h"
#include "core/base/store/tables.h"

namespace lockscope {
namespace {

using namespace store;

/// Cuts where the locks themselves say so, so that one more lock changes only one run.
std::vector<Locks> cutIntoRuns(const Locks& locks)
{
    constexpr std::size_t usualLength = 128;
    std::vector<Locks> runs;
    bool cut = true;
    for (const auto& lock : locks) {
        if (cut)
            runs.emplace_back();
        runs.back().push_back(lock);
        cut = std::hash<std::string>()(lock.identity()) % usualLength == 0;
    }
    return runs;
}

} // namespace

RecordingWriter::RecordingWriter(const std::string& path, const Recording& start, std::uint64_t sizeLimit,
                                 const std::stop_token& stop)
    : m_sizeLimit(sizeLimit), m_file(path, platform::readersOf(start.masked))
{
    m_database = std::make_unique<Database>(m_file.path(), path);
    m_database->run("PRAGMA auto_vacuum = FULL");
    m_database->run("PRAGMA journal_mode = MEMORY");
    commit([&] { writeWhole(start, stop); });
    m_database.reset();
    // The journal of a capture that was killed belongs to the old file, and would damage the new one.
    std::error_code ignored;
    std::filesystem::remove(m_file.target().string() + "-journal", ignored);
    m_file.replaceTarget();
    m_database = std::make_unique<Database>(path, path);
}

RecordingWriter::~RecordingWriter() = default;

void RecordingWriter::writeWhole(const Recording& recording, const std::stop_token& stop)
{
    m_database->run(fmt::format("PRAGMA application_id = {}", applicationId));
    m_database->run(fmt::format("PRAGMA user_version = {}", fileFormat));
    for (const auto* table : allTables)
        m_database->run(
            fmt::format("CREATE TABLE {} (id INTEGER PRIMARY KEY, moment INTEGER, crc INTEGER, body BLOB)", table));
    m_database->run("CREATE INDEX parts_by_crc ON parts (crc)");
    m_database->run("CREATE TABLE uses (moment INTEGER, part INTEGER, PRIMARY KEY (moment, part)) WITHOUT ROWID");
    setSummary(recording);
    setCatalog(*recording.catalog);
    std::int64_t number = 0;
    for (const auto& step : recording.steps)
        put("steps", ++number, 0, encode(step));
    for (const auto& deadlock : recording.deadlocks)
        addDeadlock(deadlock);
    for (int i = 0; i < recording.size(); ++i) {
        throwIfStopped(stop);
        const auto frame = recording.frame(i);
        if (frame->unreadable)
            throw Error(join(frame->notes, " "));
        addMoment(recording.moment(i), *frame);
    }
}

void RecordingWriter::commit(const std::function<void()>& changes)
{
    const auto before = std::tuple(m_moments, m_deadlocks, m_firstMoment, m_droppedSteps);
    try {
        m_database->transaction([&] {
            changes();
            dropOldest();
        });
    } catch (...) {
        std::tie(m_moments, m_deadlocks, m_firstMoment, m_droppedSteps) = before;
        m_lastParts.clear();
        throw;
    }
}

void RecordingWriter::put(std::string_view table, std::int64_t id, std::int64_t moment, std::string_view text)
{
    const auto body = pack(text);
    m_database->run(fmt::format("REPLACE INTO {} VALUES (?, ?, ?, ?)", table), {id, moment, checksum(body), body});
}

std::int64_t RecordingWriter::putPart(std::string_view text)
{
    const auto body = pack(text);
    const auto crc = checksum(body);
    const auto known = m_database->number("SELECT id FROM parts WHERE crc = ? AND body = ?", {crc, body});
    if (known)
        return *known;
    m_database->run("INSERT INTO parts VALUES (NULL, ?, ?, ?)", {m_moments, crc, body});
    return m_database->number("SELECT last_insert_rowid()").value_or(0);
}

void RecordingWriter::setSummary(const Recording& recording)
{
    put("head", summaryEntry, 0, encode(recording));
}

void RecordingWriter::setCatalog(const Catalog& catalog)
{
    put("head", catalogEntry, 0, encode(catalog));
}

void RecordingWriter::setStep(const StepRecord& step)
{
    if (step.number > m_droppedSteps)
        put("steps", step.number, step.sentAt, encode(step));
}

int RecordingWriter::addDeadlock(const Deadlock& deadlock)
{
    put("deadlocks", m_deadlocks, m_moments, encode(deadlock));
    return m_deadlocks++;
}

void RecordingWriter::addMoment(const Moment& moment, const Frame& frame)
{
    SharedParts parts;
    const auto putShared = [&](const auto& part) {
        const auto known = m_lastParts.find(part);
        return parts[part] = known != m_lastParts.end() ? known->second : putPart(encode(*part));
    };
    const StoredFrame stored{
        {.waits = frame.waits, .sessions = frame.sessions, .unlisted = frame.unlisted, .notes = frame.notes},
        mapped(cutIntoRuns(frame.locks), [this](const Locks& run) { return putPart(encode(run)); }),
        mapped(frame.strips, putShared),
        mapped(frame.data, putShared)};
    for (const auto* ids : {&stored.locks, &stored.strips, &stored.data})
        for (const auto id : *ids)
            m_database->run("REPLACE INTO uses VALUES (?, ?)", {m_moments, id});
    put("frames", m_moments, m_moments, encode(stored));
    put("moments", m_moments, m_moments, encode(moment));
    m_lastParts = std::move(parts);
    ++m_moments;
}

void RecordingWriter::dropOldest()
{
    const auto size = [this] {
        const auto pragma = [this](const char* sql) { return m_database->number(sql).value_or(0); };
        return static_cast<std::uint64_t>((pragma("PRAGMA page_count") - pragma("PRAGMA freelist_count")) *
                                          pragma("PRAGMA page_size"));
    };
    constexpr int share = 10;
    while (m_sizeLimit > 0 && m_firstMoment < m_moments - 1 && size() > m_sizeLimit) {
        m_firstMoment += std::max(1, (m_moments - m_firstMoment) / share);
        for (const auto* table : {"moments", "frames"})
            m_database->run(fmt::format("DELETE FROM {} WHERE id < ?", table), {m_firstMoment});
        // By number, so that those that stay have no hole among them.
        m_droppedSteps =
            m_database->number("SELECT id FROM steps WHERE moment < ? ORDER BY id DESC LIMIT 1", {m_firstMoment})
                .value_or(m_droppedSteps);
        m_database->run("DELETE FROM steps WHERE id <= ?", {m_droppedSteps});
        for (const auto* table : {"deadlocks", "uses"})
            m_database->run(fmt::format("DELETE FROM {} WHERE moment < ?", table), {m_firstMoment});
        m_database->run("DELETE FROM parts WHERE id NOT IN (SELECT part FROM uses)");
    }
}

void saveRecording(const Recording& recording, const std::string& path, const std::stop_token& stop)
{
    const RecordingWriter writer(path, recording, 0, stop);
}

} // namespace lockscope
