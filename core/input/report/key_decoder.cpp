#include "core/input/report/key_decoder.h"

#include "core/input/report/field_decoder.h"
#include "core/sql/literal.h"
#include "core/sql/quoting.h"

namespace lockscope {
namespace {

/// In a clustered record the key is followed by a 6-byte transaction id and a 7-byte undo pointer.
bool systemFieldsAt(const std::vector<RawField>& dump, std::size_t position)
{
    return position + 1 < dump.size() && dump[position].bytes.size() == 6 && dump[position + 1].bytes.size() == 7;
}

/// The parser ends a dump that it could not read to its end with a cut field, shorter than a server would cut it.
bool isDamaged(const Lock& lock)
{
    return lock.dump.back().cut && !lock.dump.back().null && lock.dump.back().bytes.size() < 30;
}

/// MariaDB's hidden `row_end` is the largest TIMESTAMP(6) in a row that is current. It grew in 11.5.
bool isEndOfTime(std::string_view bytes)
{
    return bytes == "\x7F\xFF\xFF\xFF\x0F\x42\x3F" || bytes == "\xFF\xFF\xFF\xFF\x0F\x42\x3F";
}

/// Where MariaDB's system versioning has put that field: after the columns of a unique key, or else at the end.
std::optional<std::size_t> hiddenRowEndOf(const Lock& lock, const Table& table)
{
    const auto* index = table.index(lock.index);
    if (!index || !contains(table.definition, "WITH SYSTEM VERSIONING") ||
        contains(table.definition, "PERIOD FOR SYSTEM_TIME"))
        return std::nullopt;
    const auto position = index->unique ? index->parts.size() : lock.dump.size() - 1;
    return position < lock.dump.size() && lock.dump[position].bytes.size() == 7 ? std::optional(position)
                                                                                : std::nullopt;
}

bool isInSpatialIndex(const Lock& lock, const Table* table)
{
    return lock.dump.front().bytes.starts_with("infimum")
               ? lock.dump.size() == 1 && lock.heapNo == 0
               : table && !table->index(lock.index) &&
                     contains(table->definition, "SPATIAL KEY " + sql::quoteName(lock.index));
}

std::optional<Key> decodeByDefinition(const Lock& lock, const Table& table)
{
    const auto fields = table.recordFields(lock.index);
    const bool damaged = isDamaged(lock);
    const bool fits =
        table.isClustered(lock.index) ? systemFieldsAt(lock.dump, fields.size()) : fields.size() == lock.dump.size();
    if (fields.empty() || (!fits && !damaged))
        return std::nullopt;
    Key key{.cut = lock.dump.size() < fields.size()};
    for (std::size_t i = 0; i < std::min(fields.size(), lock.dump.size()); ++i) {
        const auto& raw = lock.dump[i];
        if (damaged && i + 1 == lock.dump.size()) {
            key.cut = true;
            break;
        }
        const auto value = raw.null           ? Value()
                           : fields[i].column ? decodeField(raw, *fields[i].column)
                                              : "0x" + toHex(raw.bytes);
        key.cut |= raw.cut;
        if (!value && !raw.null)
            return raw.cut ? std::optional(key) : std::nullopt;
        key.fields.push_back(value);
    }
    return key;
}

/// A current row's key reads as in any other table. That of an older version also has the time at which it ended.
std::optional<Key> decodeVersioned(Lock lock, const Table& table, std::size_t rowEnd)
{
    const auto end = lock.dump[rowEnd];
    lock.dump.erase(lock.dump.begin() + static_cast<std::ptrdiff_t>(rowEnd));
    auto key = lock.dump.empty() ? std::nullopt : decodeByDefinition(lock, table);
    if (key && !isEndOfTime(end.bytes))
        key->fields.push_back(decodeField(end, {.type = ColumnType::Timestamp, .scale = 6}));
    return key;
}

Key guessKey(const Lock& lock)
{
    auto count = lock.dump.size();
    const bool namedClustered = lock.index == "PRIMARY" || lock.index == hiddenClusteredIndex;
    for (std::size_t i = 1; i < count; ++i)
        if (systemFieldsAt(lock.dump, i) && (namedClustered || lock.dump[i].bytes[0] == '\0'))
            count = i;
    Key key{.guessed = true, .cut = isDamaged(lock) && count == lock.dump.size()};
    for (std::size_t i = 0; i < count; ++i) {
        const auto& raw = lock.dump[i];
        key.cut |= raw.cut;
        if (!raw.cut || raw.bytes.size() >= 30)
            key.fields.push_back(raw.null ? Value() : guessField(raw));
    }
    return key;
}

Value fromLockDataField(const sql::Constant& field, const Column* column)
{
    if (field.text == "NULL")
        return std::nullopt;
    if (field.isString)
        return column && column->isText() ? fromSelected(field.value, *column) : field.value;
    if (field.text.starts_with("0x") && column)
        return decodeField({fromHex(field.text.substr(2))}, *column).value_or(field.text);
    if (const auto number = toNumber<std::uint64_t>(field.text); number && column)
        return fromStoredInteger(*number, *column);
    return field.text;
}

std::string misfitCaveat(const Lock& lock)
{
    return say("The definition of {} does not fit the records of its index {}, so those keys are guesses.", lock.table,
               lock.index);
}

std::string guessCaveat(const Lock& lock)
{
    return say("Without the definition of {}, its keys are guesses.", lock.table);
}

} // namespace

bool decodeKey(Lock& lock, const Catalog& catalog)
{
    if (lock.dump.empty())
        return true;
    const auto* table = catalog.table(lock.table, lock.schema);
    if (isInSpatialIndex(lock, table)) {
        lock.key = lock.heapNo == 0 ? Key() : guessKey(lock);
        return true;
    }
    auto decoded = table ? decodeByDefinition(lock, *table) : std::nullopt;
    if (const auto rowEnd = table && !decoded ? hiddenRowEndOf(lock, *table) : std::nullopt)
        decoded = decodeVersioned(lock, *table, *rowEnd);
    lock.key = decoded ? *decoded : guessKey(lock);
    return decoded || !table;
}

void decodeKeys(Deadlock& deadlock, const Catalog& catalog)
{
    // What other definitions led to no longer holds.
    deadlock.forEachLock([&](const Lock& lock) {
        std::erase(deadlock.caveats, misfitCaveat(lock));
        std::erase(deadlock.caveats, guessCaveat(lock));
    });
    deadlock.forEachLock([&](Lock& lock) {
        const bool fits = decodeKey(lock, catalog);
        if (!lock.dump.empty() && isInSpatialIndex(lock, catalog.table(lock.table, lock.schema))) {
            addOnce(deadlock.caveats,
                    say("{}.{} is a spatial index. Its locks cover regions, which the server does not print.",
                        lock.table, lock.index));
            return;
        }
        if (!fits)
            addOnce(deadlock.caveats, misfitCaveat(lock));
        else if (lock.key.guessed)
            addOnce(deadlock.caveats, guessCaveat(lock));
        if (lock.key.cut)
            addOnce(deadlock.caveats, say("A key of {}.{} is cut short.", lock.table, lock.index));
        if (lock.onRecord() && !lock.key.known())
            addOnce(deadlock.caveats,
                    say("The report does not show which records of {}.{} were locked.", lock.table, lock.index));
    });
}

std::vector<std::pair<const Column*, Value>> decodeColumns(const Lock& lock, const Table& table)
{
    auto fields = table.recordFields(lock.index);
    if (table.isClustered(lock.index)) {
        const bool hasDefault = findIf(lock.dump, [](const RawField& field) { return field.null && field.cut; });
        if (table.storedOrderUnknown || lock.instantRow || hasDefault)
            return {};
        fields.resize(fields.size() + 2);
        for (const auto& column : table.columns)
            if (!column.isVirtual &&
                !findIf(fields, [&](const RecordField& field) { return field.column == &column && field.prefix == 0; }))
                fields.push_back({&column, column.name});
    }
    std::vector<std::pair<const Column*, Value>> values;
    for (std::size_t i = 0; fields.size() == lock.dump.size() && i < fields.size(); ++i) {
        if (!fields[i].column)
            continue;
        if (const auto value = lock.dump[i].null ? Value() : decodeField(lock.dump[i], *fields[i].column);
            value || lock.dump[i].null)
            values.emplace_back(fields[i].column, value);
    }
    return values;
}

Key parseLockData(std::string_view data, const std::vector<RecordField>& fields)
{
    Key key{.supremum = data == "supremum pseudo-record"};
    if (key.supremum || data == "infimum pseudo-record")
        return key;
    for (const auto& field : sql::printedConstants(data)) {
        const auto position = key.fields.size();
        const auto* column = position < fields.size() ? fields[position].column : nullptr;
        const bool hiddenRowEnd = field.text.starts_with("0x") && isEndOfTime(fromHex(field.text.substr(2))) &&
                                  !(column && column->type == ColumnType::Timestamp);
        key.cut |= field.cut;
        if (!hiddenRowEnd)
            key.fields.push_back(fromLockDataField(field, column));
    }
    // Without the definition, a date or an ENUM passes for the integer that stores it.
    key.guessed = fields.empty();
    key.cut |= key.fields.size() < fields.size();
    return key;
}

} // namespace lockscope
