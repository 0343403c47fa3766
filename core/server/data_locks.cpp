#include "core/server/data_locks.h"

#include "core/base/model/recording.h"
#include "core/input/report/key_decoder.h"
#include "core/input/report/other_sources.h"
#include "core/sql/quoting.h"

#include <unordered_map>

namespace lockscope {
namespace {

/// A record lock's id ends in `page:heap number:address`.
void readSlot(std::string_view id, Lock& lock)
{
    const auto takeLast = [&id] {
        const auto colon = id.rfind(':');
        const auto number = toNumber<std::int64_t>(id.substr(colon + 1));
        id = id.substr(0, colon);
        return number;
    };
    takeLast();
    lock.heapNo = static_cast<int>(takeLast().value_or(0));
    lock.page = takeLast();
}

} // namespace

void readDataLocks(Connection& connection, const std::string& filter, const Catalog& catalog, ListedLocks& listed)
{
    auto rows = connection.query("SELECT ENGINE_LOCK_ID, ENGINE_TRANSACTION_ID, THREAD_ID, OBJECT_SCHEMA, OBJECT_NAME, "
                                 "COALESCE(SUBPARTITION_NAME, PARTITION_NAME), INDEX_NAME, LOCK_MODE, LOCK_STATUS, "
                                 "LOCK_DATA FROM performance_schema.data_locks WHERE " +
                                 filter);
    listed.locks.reserve(listed.locks.size() + rows.size());
    std::vector<RecordField> fields;
    const Row* previous = nullptr;
    for (auto& row : rows) {
        Lock lock{.session = textAt(row, 2),
                  .schema = textAt(row, 3),
                  .table = textAt(row, 4),
                  .partition = textAt(row, 5),
                  .index = textAt(row, 6),
                  .granted = textAt(row, 8) == "GRANTED"};
        if (!previous || !std::equal(row.begin() + 3, row.begin() + 7, previous->begin() + 3))
            fields = fieldsOf(lock, catalog);
        previous = &row;
        if (!lock.index.empty())
            readSlot(textAt(row, 0), lock);
        if (row[9])
            lock.key = parseLockData(*row[9], fields);
        const auto& mode = textAt(row, 7);
        setListedMode(lock, mode);
        listed.locks.push_back(std::move(lock));
        listed.ids.push_back(std::move(row[0]).value_or(""));
        listed.transactions.push_back(textAt(row, 1));
    }
}

Snapshot DataLocksSource::read(const LockQuery& scope)
{
    std::vector<Row> edges;
    if (!scope.busy.empty())
        edges = m_connection.query(
            "SELECT REQUESTING_ENGINE_LOCK_ID, BLOCKING_ENGINE_LOCK_ID FROM performance_schema.data_lock_waits");
    // Listing the locks of a statement that is still taking them would only slow it down.
    if (edges.empty() && (!scope.wantsDetail || !scope.busy.empty()))
        return {};
    ListedLocks listed;
    readDataLocks(m_connection, "ENGINE = 'INNODB' AND OBJECT_SCHEMA = " + sql::quoteString(scope.schema),
                  *scope.catalog, listed);

    // A row lock's THREAD_ID is whoever ran into it. A transaction takes its table locks itself.
    std::map<std::string, std::string> owners;
    for (std::size_t i = 0; i < listed.locks.size(); ++i)
        if (!listed.locks[i].onRecord())
            owners[listed.transactions[i]] = m_threads.connectionOf(listed.locks[i].session);
    std::unordered_map<std::string_view, int> positions;
    for (const auto& edge : edges)
        positions[textAt(edge, 0)] = positions[textAt(edge, 1)] = -1;
    for (std::size_t i = 0; i < listed.locks.size(); ++i) {
        const auto owner = owners.find(listed.transactions[i]);
        listed.locks[i].session =
            owner != owners.end() ? owner->second : m_threads.connectionOf(listed.locks[i].session);
        if (const auto wanted = positions.find(listed.ids[i]); wanted != positions.end())
            wanted->second = static_cast<int>(i);
    }

    Snapshot snapshot{std::move(listed.locks)};
    for (const auto& edge : edges) {
        const int request = positions[textAt(edge, 0)];
        const int obstacle = positions[textAt(edge, 1)];
        if (request < 0)
            continue;
        const auto& wanted = snapshot.locks[static_cast<std::size_t>(request)];
        if (obstacle < 0 || wanted.granted)
            snapshot.incomplete = true;
        else
            snapshot.waits.push_back(
                {wanted.session, snapshot.locks[static_cast<std::size_t>(obstacle)].session, request, obstacle});
    }
    return snapshot;
}

} // namespace lockscope
