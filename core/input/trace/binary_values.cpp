#include "core/input/trace/binary_values.h"

#include "core/input/report/field_decoder.h"
#include "core/sql/literal.h"
#include "core/sql/quoting.h"

#include <array>

namespace lockscope::trace {
namespace {

/// The numbers are those of the client protocol.
enum LoggedType : unsigned {
    Tiny = 1,
    Short = 2,
    Long = 3,
    Float = 4,
    Double = 5,
    OldTimestamp = 7,
    LongLong = 8,
    Medium = 9,
    Date = 10,
    OldTime = 11,
    OldDateTime = 12,
    Year = 13,
    VarChar = 15,
    Bit = 16,
    Timestamp = 17,
    DateTime = 18,
    Time = 19,
    CompressedBlob = 140,
    CompressedVarChar = 141,
    Vector = 242,
    Json = 245,
    Decimal = 246,
    Enum = 247,
    Set = 248,
    Blob = 252,
    Char = 254,
    Geometry = 255
};

std::string integerLiteral(EventBytes& row, std::size_t size, const Column* column)
{
    const auto value = row.number(size);
    const auto unused = 64 - 8 * size;
    return column && column->isUnsigned ? std::to_string(value)
                                        : std::to_string(static_cast<std::int64_t>(value << unused) >> unused);
}

/// These types are stored as in an InnoDB record.
std::string asInRecord(std::string_view bytes, ColumnType type, unsigned digits, unsigned scale)
{
    const Column column{.type = type, .length = static_cast<int>(digits), .scale = static_cast<int>(scale)};
    const auto value = decodeField({std::string(bytes)}, column);
    if (!value)
        throw DamagedEvent();
    return sql::writeLiteral(value, &column);
}

std::string temporalLiteral(EventBytes& row, ColumnType type, std::size_t size, unsigned scale)
{
    if (scale > 6)
        throw DamagedEvent();
    return asInRecord(row.take(size + (scale + 1) / 2), type, 0, scale);
}

std::string decimalLiteral(EventBytes& row, unsigned digits, unsigned scale)
{
    if (scale > digits || digits > 65)
        throw DamagedEvent();
    const auto bytesFor = [](unsigned count) { return count / 9 * 4 + (count % 9 + 1) / 2; };
    return asInRecord(row.take(bytesFor(digits - scale) + bytesFor(scale)), ColumnType::Decimal, digits, scale);
}

std::string fixedStringLiteral(EventBytes& row, const LoggedColumn& logged, const Column* column)
{
    if (logged.first == Enum || logged.first == Set) {
        const auto stored = row.number(logged.second);
        return column ? sql::quoteString(fromStoredInteger(stored, *column)) : std::to_string(stored);
    }
    // Two bits of a length beyond 255 are kept, inverted, in the byte of the type.
    return literalOfBytes(row.take(row.number((logged.first & 0x30U) == 0x30U ? 1 : 2)));
}

} // namespace

std::string_view EventBytes::take(std::size_t count)
{
    if (count > m_bytes.size())
        throw DamagedEvent();
    return std::exchange(m_bytes, m_bytes.substr(count)).substr(0, count);
}

std::uint64_t EventBytes::number(std::size_t size)
{
    std::uint64_t value = 0;
    const auto bytes = take(size);
    for (auto i = bytes.size(); i-- > 0;)
        value = value << 8U | static_cast<unsigned char>(bytes[i]);
    return value;
}

std::uint64_t EventBytes::packedNumber()
{
    const auto first = number(1);
    return first < 252 ? first : number(first == 252 ? 2 : first == 253 ? 3 : 8);
}

std::vector<LoggedColumn> readLoggedColumns(EventBytes& tableMap)
{
    const auto types = tableMap.take(tableMap.packedNumber());
    EventBytes metadata(tableMap.take(tableMap.packedNumber()));
    return mapped(types, [&](char byte) {
        LoggedColumn column{static_cast<unsigned char>(byte)};
        const bool two = has(std::array{VarChar, CompressedVarChar, Bit, Decimal, Char}, column.type);
        if (two ||
            has(std::array{Float, Double, Timestamp, DateTime, Time, Vector, Json, Blob, CompressedBlob, Geometry},
                column.type))
            column.first = static_cast<unsigned>(metadata.number(1));
        if (two)
            column.second = static_cast<unsigned>(metadata.number(1));
        return column;
    });
}

std::string readLoggedValue(EventBytes& row, const LoggedColumn& logged, const Column* column)
{
    switch (logged.type) {
    case Tiny: return integerLiteral(row, 1, column);
    case Short: return integerLiteral(row, 2, column);
    case Medium: return integerLiteral(row, 3, column);
    case Long: return integerLiteral(row, 4, column);
    case LongLong:
    case OldDateTime: return integerLiteral(row, 8, column);
    case OldTime: return integerLiteral(row, 3, nullptr);
    case OldTimestamp: return fmt::format("FROM_UNIXTIME({})", row.number(4));
    case Float: return asInRecord(row.take(4), ColumnType::Float, 0, 0);
    case Double: return asInRecord(row.take(8), ColumnType::Double, 0, 0);
    case Decimal: return decimalLiteral(row, logged.first, logged.second);
    case Date: return sql::quoteString(fromStoredInteger(row.number(3), {.type = ColumnType::Date}));
    case Year: return fromStoredInteger(row.number(1), {.type = ColumnType::Year});
    case Timestamp: return temporalLiteral(row, ColumnType::Timestamp, 4, logged.first);
    case DateTime: return temporalLiteral(row, ColumnType::DateTime, 5, logged.first);
    case Time: return temporalLiteral(row, ColumnType::Time, 3, logged.first);
    case Bit: return fmt::format("x'{}'", toHex(row.take(logged.second + (logged.first > 0 ? 1 : 0))));
    case VarChar: return literalOfBytes(row.take(row.number(logged.second == 0 ? 1 : 2)));
    case Char: return fixedStringLiteral(row, logged, column);
    case Vector:
    case Geometry:
    case Blob: return literalOfBytes(row.take(row.number(logged.first)));
    case CompressedVarChar:
    case CompressedBlob:
        // No index can hold such a column, so no lock depends on its value.
        row.take(row.number(logged.type == CompressedBlob ? logged.first : logged.second == 0 ? 1 : 2));
        return "''";
    case Json:
        // No lock depends on a document, so its binary form is not worth reading.
        row.take(row.number(logged.first));
        return "'{}'";
    default: throw DamagedEvent();
    }
}

bool isJson(const LoggedColumn& column)
{
    return column.type == Json;
}

std::string literalOfBytes(std::string_view bytes)
{
    return isUtf8(bytes) && bytes.find('\0') == std::string_view::npos ? sql::quoteString(bytes)
                                                                       : fmt::format("x'{}'", toHex(bytes));
}

} // namespace lockscope::trace
