#include "core/server/index_reader.h"

#include "core/input/report/field_decoder.h"
#include "core/sql/literal.h"
#include "core/sql/quoting.h"

#include <unordered_set>

namespace lockscope {
namespace {

std::vector<RecordField> allColumns(const Table& table)
{
    return mapped(table.columns, [](const Column& column) { return RecordField{&column, column.name}; });
}

void cutToPrefix(Value& value, const RecordField& field)
{
    const auto length = static_cast<std::size_t>(field.prefix);
    if (value && length > 0)
        value =
            std::string(field.column->type == ColumnType::Binary ? std::string_view(*value).substr(0, 2 + 2 * length)
                                                                 : firstCharacters(*value, length));
}

/// Spelled out with OR, since only that form becomes a range on every server.
std::string beyond(const Key& key, const std::vector<RecordField>& fields, bool before)
{
    Strings alternatives;
    std::string equalSoFar;
    for (std::size_t i = 0; i < std::min(fields.size(), key.fields.size()); ++i) {
        const auto name = sql::quoteName(fields[i].name);
        const auto literal = sql::writeLiteral(key.fields[i], fields[i].column);
        const bool smaller = before != fields[i].descending;
        if (key.fields[i])
            alternatives.push_back(equalSoFar + (smaller ? fmt::format("({0} < {1} OR {0} IS NULL)", name, literal)
                                                         : fmt::format("{} > {}", name, literal)));
        else if (!smaller)
            alternatives.push_back(equalSoFar + name + " IS NOT NULL");
        equalSoFar += fmt::format("{} <=> {} AND ", name, literal);
    }
    alternatives.push_back(before ? "FALSE" : equalSoFar + "TRUE");
    return join(alternatives, " OR ");
}

} // namespace

IndexReader::IndexReader(Connection& connection, bool uncommitted, bool mariaDb)
    : m_connection(connection), m_mariaDb(mariaDb)
{
    connection.query(
        fmt::format("SET SESSION TRANSACTION ISOLATION LEVEL READ {}", uncommitted ? "UNCOMMITTED" : "COMMITTED"));
    connection.query(
        fmt::format("SET time_zone = '+00:00', lock_wait_timeout = {0}, innodb_lock_wait_timeout = {0}, {1}",
                    mariaDb ? 0 : 1, mariaDb ? "max_statement_time = 2" : "max_execution_time = 2000"));
}

bool IndexReader::canRead(const Table& table, const std::string& index)
{
    const auto fields = table.recordFields(index);
    return !fields.empty() &&
           std::ranges::all_of(fields, [](const RecordField& field) { return field.column != nullptr; });
}

std::vector<Row> IndexReader::select(const Table& table, const std::vector<RecordField>& output, const Range& range)
{
    auto query =
        fmt::format("SELECT {} FROM {}{}",
                    join(mapped(output, [](const RecordField& field) { return sql::quoteName(field.name); }), ", "),
                    table.schema.empty() ? "" : sql::quoteName(table.schema) + ".", sql::quoteName(table.name));
    if (!range.partition.empty())
        query += fmt::format(" PARTITION ({})", sql::quoteName(range.partition));
    if (!range.index.empty())
        query += fmt::format(" FORCE INDEX ({})", sql::quoteName(range.index));
    if (!range.where.empty())
        query += " WHERE " + range.where;
    if (!range.index.empty())
        query += " ORDER BY " + join(mapped(table.recordFields(range.index),
                                            [&](const RecordField& field) {
                                                return sql::quoteName(field.name) +
                                                       (field.descending != range.backwards ? " DESC" : "");
                                            }),
                                     ", ");
    auto found = m_connection.query(fmt::format("{} LIMIT {} {}", query, range.limit, range.ending));
    for (auto& row : found) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (row[i])
                row[i] = fromSelected(std::move(*row[i]), *output[i].column);
            cutToPrefix(row[i], output[i]);
        }
    }
    if (range.backwards)
        std::ranges::reverse(found);
    return found;
}

std::vector<Row> IndexReader::rows(const Table& table, const std::string& partition, std::size_t limit)
{
    return select(table, allColumns(table),
                  {.index = table.clustered() ? table.clustered()->name : "", .partition = partition, .limit = limit});
}

std::vector<Key> IndexReader::keys(const Table& table, const std::string& index, const std::string& partition,
                                   std::size_t limit)
{
    return mapped(select(table, table.recordFields(index), {.index = index, .partition = partition, .limit = limit}),
                  [](const Row& row) { return Key{row}; });
}

std::vector<Key> IndexReader::freeKeys(const Table& table, const std::string& index, bool exclusive, std::size_t limit)
{
    const auto* const clause = exclusive   ? "FOR UPDATE SKIP LOCKED"
                               : m_mariaDb ? "LOCK IN SHARE MODE SKIP LOCKED"
                                           : "FOR SHARE SKIP LOCKED";
    return mapped(select(table, table.recordFields(index), {.index = index, .limit = limit, .ending = clause}),
                  [](const Row& row) { return Key{row}; });
}

std::optional<Key> IndexReader::firstKey(const Table& table, const std::string& index, const std::string& where,
                                         bool backwards, std::size_t skipped)
{
    const auto found =
        select(table, table.recordFields(index), {index, "", where, backwards, 1, fmt::format("OFFSET {}", skipped)});
    return found.empty() ? std::nullopt : std::optional(Key{found.front()});
}

std::pair<std::vector<Row>, std::size_t> IndexReader::selectAround(const Table& table,
                                                                   const std::vector<RecordField>& output,
                                                                   const Lock& lock, std::size_t each)
{
    const auto fields = table.recordFields(lock.index);
    auto found =
        select(table, output,
               {lock.index, lock.partition, lock.key.supremum ? "" : beyond(lock.key, fields, true), true, each});
    const auto before = found.size();
    if (!lock.key.supremum)
        std::ranges::move(
            select(table, output, {lock.index, lock.partition, beyond(lock.key, fields, false), false, each + 1}),
            std::back_inserter(found));
    return {std::move(found), before};
}

IndexStrip IndexReader::around(const Table& table, const Lock& lock, std::size_t each)
{
    const auto [found, before] = selectAround(table, table.recordFields(lock.index), lock, each);
    IndexStrip strip{table.name, lock.partition, lock.index,
                     mapped(found, [](const Row& row) { return IndexRecord{{row}}; }), found.size() - before <= each};
    if (!strip.records.empty())
        strip.records.front().adjacent = before < each;
    return strip;
}

std::vector<Row> IndexReader::rowsAround(const Table& table, const Lock& lock, std::size_t each)
{
    return selectAround(table, allColumns(table), lock, each).first;
}

void IndexReader::fetchWeights(const Column& column, const Strings& values)
{
    constexpr std::size_t batch = 500;
    for (std::size_t first = 0; first < values.size(); first += batch) {
        const auto count = std::min(batch, values.size() - first);
        Strings items;
        for (std::size_t i = 0; i < count; ++i)
            items.push_back(fmt::format("WEIGHT_STRING(CONVERT(_utf8mb4 x'{}' USING {}) COLLATE {}) w",
                                        toHex(repairUtf8(values[first + i])), column.charset, column.collation));
        const auto row = m_connection.query("SELECT " + join(items, ", ")).at(0);
        for (std::size_t i = 0; i < count; ++i)
            m_weights[column.collation][values[first + i]] = textAt(row, i);
    }
}

void IndexReader::sort(std::vector<IndexRecord>& records, const std::vector<RecordField>& fields)
{
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (!fields[i].column || !fields[i].column->isText())
            continue;
        auto& known = m_weights[fields[i].column->collation];
        constexpr std::size_t mostKept = 200'000;
        if (known.size() > mostKept)
            known.clear();
        Strings missing;
        for (const auto& record : records)
            if (const auto& key = record.key.fields; i < key.size() && key[i] && !known.contains(*key[i]))
                missing.push_back(*key[i]);
        fetchWeights(*fields[i].column, missing);
    }
    const TextWeight weight = [this](const Column& column, const std::string& value) {
        return &m_weights[column.collation][value];
    };
    const auto before = [&](const IndexRecord& a, const IndexRecord& b) {
        return compareKeys(a.key, b.key, fields, weight) < 0;
    };
    if (!std::ranges::is_sorted(records, before))
        std::ranges::stable_sort(records, before);
}

Key IndexReader::keyOfRow(const Row& row, const Table& table, const std::vector<RecordField>& fields)
{
    Key key;
    for (const auto& field : fields)
        cutToPrefix(key.fields.emplace_back(row.at(static_cast<std::size_t>(field.column - table.columns.data()))),
                    field);
    return key;
}

void mergeStretch(IndexStrip& strip, const IndexStrip& stretch)
{
    strip.reachesEnd |= stretch.reachesEnd;
    for (const auto& record : stretch.records) {
        if (auto* known =
                findIf(strip.records, [&](const IndexRecord& each) { return each.key.fields == record.key.fields; }))
            known->adjacent |= record.adjacent;
        else
            strip.records.push_back(record);
    }
}

bool addLockedKeys(IndexStrip& strip, const Locks& locks, bool stripIsWhole)
{
    std::unordered_set<std::string> present;
    present.reserve(strip.records.size() + locks.size());
    for (const auto& record : strip.records)
        present.insert(record.key.identity());
    const auto before = strip.records.size();
    for (const auto& lock : locks)
        if (!lock.key.fields.empty() && lock.index == strip.index && lock.table == strip.table &&
            sameName(lock.partition, strip.partition) && present.insert(lock.key.identity()).second)
            strip.records.push_back({lock.key,
                                     stripIsWhole || lock.deleteMarked ? RecordState::Deleted : RecordState::Committed,
                                     stripIsWhole});
    return strip.records.size() > before;
}

} // namespace lockscope
