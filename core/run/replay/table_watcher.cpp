#include "core/run/replay/table_watcher.h"

#include <unordered_set>

namespace lockscope {
namespace {

bool isOn(const Lock& lock, const IndexStrip& strip)
{
    return lock.onRecord() && lock.index == strip.index && lock.table == strip.table &&
           sameName(lock.partition, strip.partition);
}

std::unordered_set<std::string> identities(const std::vector<Row>& rows)
{
    std::unordered_set<std::string> result;
    for (const auto& row : rows)
        result.insert(Key{row}.identity());
    return result;
}

void restoreKeys(Locks& locks, const IndexStrip& strip)
{
    for (auto& lock : locks) {
        const bool lossy = lock.key.cut || std::ranges::any_of(lock.key.fields, [](const Value& value) {
                               return value && contains(*value, "?");
                           });
        if (!lossy || !isOn(lock, strip))
            continue;
        const auto fits = [&](const IndexRecord& record) { return couldBe(lock.key, record.key); };
        if (const auto matches = std::ranges::count_if(strip.records, fits); matches == 1)
            lock.key = findIf(strip.records, fits)->key;
        else
            lock.key.guessed = matches > 1 && !lock.key.cut;
    }
}

/// Every page ends in a supremum. One is not the index's end if a later record is on another page.
void markInnerPages(Locks& locks, const IndexStrip& strip)
{
    std::set<std::int64_t> pages;
    for (const auto& lock : locks)
        if (lock.page && isOn(lock, strip))
            pages.insert(*lock.page);
    if (pages.size() < 2)
        return;
    const auto onPage = [&](const Lock& lock) { return lock.page && !lock.key.fields.empty() && isOn(lock, strip); };
    std::set<std::int64_t> withRecords;
    for (const auto& lock : locks)
        if (onPage(lock))
            withRecords.insert(*lock.page);
    const Lock* last = nullptr;
    for (auto record = strip.records.rbegin(); !last && !withRecords.empty() && record != strip.records.rend();
         ++record)
        last = findIf(locks, [&](const Lock& lock) { return lock.key.fields == record->key.fields && onPage(lock); });
    if (!last)
        return;
    const auto lastPage = *last->page;
    for (auto& lock : locks)
        if (lock.key.supremum && lock.page && isOn(lock, strip))
            lock.innerPage = *lock.page != lastPage && withRecords.contains(*lock.page);
}

} // namespace

TableWatcher::TableWatcher(Workbench& bench)
    : m_bench(bench), m_dirtyConnection(bench.connect()), m_cleanConnection(bench.connect()),
      m_dirty(*m_dirtyConnection, true, bench.capabilities().version.mariaDb),
      m_clean(*m_cleanConnection, false, bench.capabilities().version.mariaDb)
{
}

TableWatcher::Content TableWatcher::read(const Table& table)
{
    Content content;
    TableData data{table.name, {mapped(table.columns, &Column::name)}};
    for (const auto& partition : table.partitions.empty() ? Strings{""} : table.partitions)
        readPartition(table, partition, content, data);
    content.data = std::make_shared<const TableData>(std::move(data));
    return content;
}

std::optional<std::vector<Row>> TableWatcher::secondaryKeys(const Table& table, const std::string& index,
                                                            const std::string& partition)
{
    try {
        return mapped(m_dirty.keys(table, index, partition, mostRows), &Key::fields);
    } catch (const SqlError& error) {
        constexpr int noSuchKey = 1176;
        if (error.code != noSuchKey)
            throw;
        return std::nullopt;
    }
}

void TableWatcher::readPartition(const Table& table, const std::string& partition, Content& content, TableData& data)
{
    auto rows = m_dirty.rows(table, partition, mostRows + 1);
    const bool large = rows.size() > mostRows;
    const auto committed = large ? rows : m_clean.rows(table, partition, mostRows + 1);
    const auto committedRows = identities(committed);
    data.cut |= large;
    for (const auto& row : rows) {
        data.content.rows.push_back(row);
        data.uncommitted.push_back(!committedRows.contains(Key{row}.identity()));
    }
    auto names = mapped(table.indexes, &Index::name);
    if (!table.clustered())
        names.insert(names.begin(), std::string(hiddenClusteredIndex));
    for (const auto& index : names) {
        IndexStrip strip{table.name, partition, index, {}, !large && IndexReader::canRead(table, index)};
        if (strip.reachesEnd) {
            const auto fields = table.recordFields(index);
            const auto keysOf = [&](const std::vector<Row>& from) {
                return mapped(from, [&](const Row& row) { return IndexReader::keyOfRow(row, table, fields).fields; });
            };
            const bool clustered = table.isClustered(index);
            // A statement that is under way has changed the row, but maybe not yet its secondary records.
            const auto listed = clustered ? std::nullopt : secondaryKeys(table, index, partition);
            const auto now = listed ? *listed : keysOf(rows);
            const auto before = keysOf(committed);
            const auto nowKeys = identities(now);
            const auto beforeKeys = identities(before);
            const auto noteChange = [&](const Row& key) {
                content.changed.push_back({.schema = m_bench.schema(),
                                           .table = table.name,
                                           .partition = partition,
                                           .index = index,
                                           .mode = "X",
                                           .key = {key},
                                           .inferred = true});
            };
            for (std::size_t i = 0; i < now.size(); ++i) {
                const bool inserted = !beforeKeys.contains(Key{now[i]}.identity());
                strip.records.push_back({{now[i]}, inserted ? RecordState::Inserted : RecordState::Committed});
                if (inserted || (clustered && !committedRows.contains(Key{rows[i]}.identity())))
                    noteChange(now[i]);
            }
            for (const auto& key : before) {
                if (!nowKeys.contains(Key{key}.identity())) {
                    strip.records.push_back({{key}, RecordState::Deleted});
                    noteChange(key);
                }
            }
            if (strip.records.size() > now.size() || (!clustered && !listed) ||
                std::ranges::any_of(fields, &RecordField::prefix))
                m_dirty.sort(strip.records, fields);
        }
        content.strips.push_back(std::make_shared<const IndexStrip>(std::move(strip)));
    }
}

IndexStrip TableWatcher::readAroundWaits(const Table& table, const IndexStrip& empty, const Locks& locks)
{
    auto strip = empty;
    if (!IndexReader::canRead(table, strip.index))
        return strip;
    constexpr std::size_t mostStretches = 6;
    std::vector<const Lock*> anchors;
    for (const bool granted : {false, true})
        for (const auto& lock : locks)
            if (lock.granted == granted && anchors.size() < mostStretches && lock.key.known() && isOn(lock, strip))
                anchors.push_back(&lock);
    for (const auto* lock : anchors)
        mergeStretch(strip, m_dirty.around(table, *lock, 2));
    return strip;
}

void TableWatcher::addStrips(Frame& frame, const Table& table, const Content& content, bool readable)
{
    for (const auto& kept : content.strips) {
        const bool whole = kept->reachesEnd;
        if (std::ranges::none_of(frame.locks, [&](const Lock& lock) { return isOn(lock, *kept); })) {
            frame.strips.push_back(kept);
            continue;
        }
        auto strip = whole || !readable ? *kept : readAroundWaits(table, *kept, frame.locks);
        restoreKeys(frame.locks, strip);
        const bool changed = addLockedKeys(strip, frame.locks, whole) || !whole;
        if (changed)
            m_dirty.sort(strip.records, table.recordFields(strip.index));
        markInnerPages(frame.locks, strip);
        frame.strips.push_back(changed ? std::make_shared<const IndexStrip>(std::move(strip)) : kept);
    }
}

Locks TableWatcher::complete(Frame& frame, const Catalog& catalog, const Strings& unreadable)
{
    Locks changed;
    for (const auto& table : catalog.tables) {
        bool readable = !containsName(unreadable, table.name);
        std::string refusal;
        try {
            if (readable && !m_fresh.contains(table.name))
                m_contents[table.name] = read(table);
        } catch (const ConnectionError&) {
            throw;
        } catch (const SqlError& error) {
            readable = false;
            refusal = error.code == lockTimeoutError ? "" : error.what();
        }
        if (readable)
            m_fresh.insert(table.name);
        else if (!refusal.empty())
            frame.notes.push_back(say("The records of {} cannot be read: {}", table.name, refusal));
        else if (!m_fresh.contains(table.name))
            frame.notes.push_back(
                say("The records of {} are those of an earlier step: reading them now would wait for a metadata lock.",
                    table.name));
        const auto& content = m_contents[table.name];
        if (!content.data)
            continue;
        if (content.data->cut)
            frame.notes.push_back(say(
                "{} has more than {} rows, so its implicit locks are not inferred, and only some neighbours are shown.",
                table.name, mostRows));
        frame.data.push_back(content.data);
        addStrips(frame, table, content, readable);
        changed.insert(changed.end(), content.changed.begin(), content.changed.end());
    }
    return changed;
}

} // namespace lockscope
