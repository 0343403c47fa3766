#include "core/run/explore/lock_probe.h"

#include "core/server/index_reader.h"
#include "core/sql/binding.h"
#include "core/sql/names.h"

namespace lockscope {
namespace {

constexpr std::size_t mostProbedRecords = 2000;

} // namespace

bool LockProbe::isNeededAndPossible(const Capabilities& capabilities)
{
    const auto& version = capabilities.version;
    const bool skipsLocked =
        version.mariaDb ? std::pair(version.first, version.second) >= std::pair(10, 6) : version.hasDataLocks();
    return skipsLocked && !capabilities.listsRowLocks();
}

LockProbe::LockProbe(Workbench& bench, std::shared_ptr<const Catalog> catalog, const PlannedStep& step)
    : m_bench(bench), m_catalog(std::move(catalog)), m_step(step)
{
    const auto connection = bench.connect();
    IndexReader reader(*connection, true, bench.capabilities().version.mariaDb);
    std::map<std::string, Record> records;
    for (const auto& [name, use] : step.reach.tables) {
        const auto& table = *m_catalog->table(name);
        m_complete = m_complete && table.clustered() && table.partitions.empty();
        for (const auto& index : table.indexes) {
            m_complete = m_complete && IndexReader::canRead(table, index.name);
            for (auto& key : m_complete ? reader.keys(table, index.name, "", mostProbedRecords) : std::vector<Key>()) {
                const Lock lock{.schema = bench.schema(), .table = name, .index = index.name, .key = std::move(key)};
                records[lock.resource()] = {lock};
            }
        }
    }
    m_complete = m_complete && records.size() < mostProbedRecords && !step.reach.everything;
    if (m_complete)
        m_before = probe(std::move(records));
}

std::map<std::string, LockProbe::Record> LockProbe::probe(std::map<std::string, Record> records) const
{
    const auto connection = m_bench.connect();
    IndexReader reader(*connection, false, m_bench.capabilities().version.mariaDb);
    for (auto& [resource, record] : records)
        record.held = Held::Exclusively;
    for (const auto& [name, use] : m_step.reach.tables) {
        const auto& table = *m_catalog->table(name);
        for (const auto& index : table.indexes) {
            for (const bool exclusive : {false, true}) {
                for (auto& key : reader.freeKeys(table, index.name, exclusive, mostProbedRecords)) {
                    const Lock lock{
                        .schema = m_bench.schema(), .table = name, .index = index.name, .key = std::move(key)};
                    if (const auto free = records.find(lock.resource()); free != records.end())
                        free->second.held = exclusive ? Held::No : Held::Shared;
                }
            }
        }
    }
    return records;
}

bool LockProbe::mayShare(const Lock& record) const
{
    const auto& statement = m_step.statement;
    const auto& table = *m_catalog->table(record.table);
    const auto& index = *table.index(record.index);
    const bool own = sameName(statement.table(), table.name) && statement.simple() && m_step.reach.programs.empty();
    const bool searchesOnly = statement.changes() || statement.readLock == sql::ReadLock::Exclusive;
    if (own && searchesOnly)
        return index.unique && !table.isClustered(index.name) && statement.assignment(index.parts.front().column);
    const auto names = [&](const std::string& code) { return sql::namesAnyOf(code, {index.parts.front().column}); };
    // A foreign key looks into its child's index only if the parent goes or changes its key.
    const auto removes = [](const auto& each) { return each.second.removesEntries(); };
    return index.unique || (!(own && statement.inserts()) &&
                            (names(statement.text) || std::ranges::any_of(m_step.reach.tables, removes) ||
                             std::ranges::any_of(m_step.reach.programs, names, &StoredProgram::definition)));
}

Snapshot LockProbe::locksOf(const Player& player) const
{
    if (!m_complete)
        return {.unlisted = {player.name}};
    Snapshot snapshot;
    for (auto& [resource, record] : probe(m_before)) {
        auto& lock = record.lock;
        const auto isOnIt = [&](const Lock& other) {
            return other.table == lock.table && other.index == lock.index && couldBe(other.key, lock.key);
        };
        const bool awaited = player.awaited && player.awaited->coversRecord() && isOnIt(*player.awaited);
        const bool paused = findIf(player.pauses, [&](const Pause& each) { return isOnIt(each.lock); });
        if (!awaited && (paused || m_before.at(resource).held == Held::Exclusively || record.held == Held::No ||
                         (record.held == Held::Shared && !mayShare(lock))))
            continue;
        lock.session = player.name;
        lock.mode = awaited ? player.awaited->mode : record.held == Held::Exclusively ? "X" : "S";
        snapshot.locks.push_back(std::move(lock));
    }
    return snapshot;
}

} // namespace lockscope
