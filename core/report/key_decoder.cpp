#include "core/report/key_decoder.h"

#include "core/report/field_decoder.h"
#include "core/sql/lexer.h"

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
    return lock.dump.back().cut && lock.dump.back().bytes.size() < 30;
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

Value fromLockDataField(const sql::Token& token, bool negative, const Column* column, Key& key)
{
    if (token.is("NULL"))
        return std::nullopt;
    key.cut |= token.unclosed;
    if (token.kind == sql::TokenKind::String)
        return column && column->isText() ? fromSelected(token.value(), *column) : token.value();
    if (token.text.starts_with("0x") && column)
        return decodeField({fromHex(token.text.substr(2))}, *column).value_or(std::string(token.text));
    if (const auto number = toNumber<std::uint64_t>(token.text); number && column && !negative)
        return fromStoredInteger(*number, *column);
    return fmt::format("{}{}", negative ? "-" : "", token.text);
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
    const auto decoded = table ? decodeByDefinition(lock, *table) : std::nullopt;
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
        if (!decodeKey(lock, catalog))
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
    if (key.supremum)
        return key;
    bool negative = false;
    for (auto token = sql::tokenAt(data, 0); token.kind != sql::TokenKind::End;
         token = sql::tokenAt(data, token.end())) {
        if (token.kind != sql::TokenKind::Symbol) {
            const auto position = key.fields.size();
            key.fields.push_back(
                fromLockDataField(token, negative, position < fields.size() ? fields[position].column : nullptr, key));
        }
        negative = token.is("-");
    }
    // Without the definition, a date or an ENUM passes for the integer that stores it.
    key.guessed = fields.empty();
    key.cut |= key.fields.size() < fields.size();
    return key;
}

} // namespace lockscope
