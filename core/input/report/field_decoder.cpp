#include "core/input/report/field_decoder.h"

#include "core/input/report/encoding.h"

#include <arpa/inet.h>
#include <array>
#include <bit>
#include <chrono>

namespace lockscope {
namespace {

using Decoded = std::optional<std::string>;

std::uint64_t bigEndian(std::string_view bytes)
{
    std::uint64_t value = 0;
    for (const char byte : bytes)
        value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

/// Signed values have their top bit flipped, so that their bytes sort as the values do.
std::int64_t signedValue(std::string_view bytes)
{
    return static_cast<std::int64_t>(bigEndian(bytes) - (std::uint64_t{1} << (8 * bytes.size() - 1)));
}

std::size_t fractionBytes(int scale)
{
    return static_cast<std::size_t>(scale + 1) / 2;
}

std::string fraction(std::uint64_t stored, int scale)
{
    return scale == 0 ? ""
                      : fmt::format(".{:0{}}", stored, 2 * fractionBytes(scale))
                            .substr(0, static_cast<std::size_t>(scale) + 1);
}

std::string dateText(std::uint64_t packed)
{
    return fmt::format("{:04}-{:02}-{:02}", packed >> 9U, packed >> 5U & 15U, packed & 31U);
}

std::string clockText(std::uint64_t packed)
{
    return fmt::format("{:02}:{:02}:{:02}", packed >> 12U, packed >> 6U & 63U, packed & 63U);
}

Decoded dateTime(std::string_view bytes, int scale)
{
    if (bytes.size() == 8 && scale == 0) { // Up to 5.5: the digits YYYYMMDDHHMMSS as one number.
        const auto digits = fmt::format("{:014}", signedValue(bytes));
        return fmt::format("{}-{}-{} {}:{}:{}", digits.substr(0, 4), digits.substr(4, 2), digits.substr(6, 2),
                           digits.substr(8, 2), digits.substr(10, 2), digits.substr(12));
    }
    if (bytes.size() != 5 + fractionBytes(scale))
        return std::nullopt;
    const auto packed = static_cast<std::uint64_t>(signedValue(bytes.substr(0, 5)));
    const auto months = packed >> 22U;
    return fmt::format("{:04}-{:02}-{:02} {}{}", months / 13, months % 13, packed >> 17U & 31U,
                       clockText(packed & 0x1FFFFU), fraction(bigEndian(bytes.substr(5)), scale));
}

Decoded timestamp(std::string_view bytes, int scale)
{
    using namespace std::chrono;
    if (bytes.size() != 4 + fractionBytes(scale))
        return std::nullopt;
    const auto epoch = static_cast<std::int64_t>(bigEndian(bytes.substr(0, 4)));
    const auto micros = fraction(bigEndian(bytes.substr(4)), scale);
    if (epoch == 0)
        return "0000-00-00 00:00:00" + micros;
    const year_month_day date{floor<days>(sys_seconds(seconds(epoch)))};
    return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}:{:02}{}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), epoch / 3600 % 24,
                       epoch / 60 % 60, epoch % 60, micros);
}

Decoded timeOfDay(std::string_view bytes, int scale)
{
    if (bytes.size() != 3 + fractionBytes(scale))
        return std::nullopt;
    const auto value = signedValue(bytes);
    const auto magnitude = static_cast<std::uint64_t>(std::abs(value));
    const auto bits = 8 * fractionBytes(scale);
    return fmt::format("{}{}{}", value < 0 ? "-" : "", clockText(magnitude >> bits),
                       fraction(magnitude & ((std::uint64_t{1} << bits) - 1), scale));
}

/// Groups of nine digits in four bytes, with a shorter group at each outer end; all bits inverted when negative.
Decoded decimal(std::string bytes, int precision, int scale)
{
    constexpr std::array<std::size_t, 10> bytesFor{0, 1, 1, 2, 2, 3, 3, 4, 4, 4};
    const int whole = precision - scale;
    std::vector<int> groups{whole % 9};
    groups.insert(groups.end(), static_cast<std::size_t>(whole) / 9 + static_cast<std::size_t>(scale) / 9, 9);
    groups.push_back(scale % 9);
    if (bytes.empty())
        return std::nullopt;
    const bool negative = isAscii(bytes[0]);
    bytes[0] = static_cast<char>(bytes[0] ^ 0x80);
    if (negative)
        std::ranges::transform(bytes, bytes.begin(), [](char byte) { return static_cast<char>(~byte); });
    std::string digits;
    std::size_t at = 0;
    for (const int count : groups) {
        const auto size = bytesFor.at(static_cast<std::size_t>(count));
        if (count > 0 && at + size <= bytes.size())
            digits += fmt::format("{:0{}}", bigEndian(bytes.substr(at, size)), count);
        at += size;
    }
    if (at != bytes.size() || std::ssize(digits) != precision)
        return std::nullopt;
    const auto point = static_cast<std::size_t>(whole);
    const auto first = std::min(digits.find_first_not_of('0'), point);
    return fmt::format("{}{}{}{}", negative ? "-" : "", first == point ? "0" : digits.substr(first, point - first),
                       scale > 0 ? "." : "", digits.substr(point));
}

template <typename Real, typename Bits>
Decoded real(std::string bytes)
{
    if (bytes.size() != sizeof(Real))
        return std::nullopt;
    std::ranges::reverse(bytes);
    return fmt::format("{}", std::bit_cast<Real>(static_cast<Bits>(bigEndian(bytes))));
}

std::string unpadded(std::string text)
{
    text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

Decoded text(const RawField& field, const Column& column)
{
    const bool cutUtf8 = field.cut && (column.charset.empty() || column.charset.starts_with("utf8"));
    const auto result = fromCharacterSet(cutUtf8 ? dropPartialCharacter(field.bytes) : field.bytes, column.charset);
    return result && column.type == ColumnType::Char ? unpadded(*result) : result;
}

/// MariaDB stores the five parts of most UUIDs in reverse order, so that those with a time in them sort by it.
std::string uuid(std::string_view bytes)
{
    const auto at = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    const bool reversed = at(6) >= 0x80 && at(8) >= 1 && at(8) <= 0x80;
    Strings parts;
    std::size_t start = 0;
    for (const std::size_t size : {4U, 2U, 2U, 2U, 6U}) {
        parts.push_back(lower(toHex(bytes.substr(reversed ? bytes.size() - start - size : start, size))));
        start += size;
    }
    return join(parts, "-");
}

Decoded ofPluginType(std::string_view bytes, const std::string& type)
{
    if (type == "uuid" && bytes.size() == 16)
        return uuid(bytes);
    std::array<char, INET6_ADDRSTRLEN> address{};
    if ((type == "inet6" && bytes.size() == 16) || (type == "inet4" && bytes.size() == 4))
        return inet_ntop(bytes.size() == 4 ? AF_INET : AF_INET6, bytes.data(), address.data(), address.size());
    return "0x" + toHex(bytes);
}

} // namespace

std::string fromStoredInteger(std::uint64_t value, const Column& column)
{
    Strings chosen;
    switch (column.type) {
    case ColumnType::Date: return dateText(value);
    case ColumnType::Year: return value == 0 ? "0000" : std::to_string(value + 1900);
    case ColumnType::Enum:
        return value == 0 ? "" : value <= column.members.size() ? column.members[value - 1] : std::to_string(value);
    case ColumnType::Set:
        for (std::size_t bit = 0; bit < std::min<std::size_t>(column.members.size(), 64); ++bit)
            if ((value >> bit & 1U) != 0)
                chosen.push_back(column.members[bit]);
        return join(chosen, ",");
    default: return std::to_string(value);
    }
}

std::optional<std::string> decodeField(const RawField& field, const Column& column)
{
    const std::string_view bytes = field.bytes;
    const bool fitsInteger = !bytes.empty() && bytes.size() <= 8;
    switch (column.type) {
    case ColumnType::Integer:
        if (std::ssize(bytes) != column.length || !fitsInteger)
            return std::nullopt;
        return column.isUnsigned ? std::to_string(bigEndian(bytes)) : std::to_string(signedValue(bytes));
    case ColumnType::Date: return bytes.size() == 3 ? Decoded(dateText(bigEndian(bytes) ^ 0x800000U)) : std::nullopt;
    case ColumnType::Bit:
    case ColumnType::Year:
    case ColumnType::Enum:
    case ColumnType::Set: return fitsInteger ? Decoded(fromStoredInteger(bigEndian(bytes), column)) : std::nullopt;
    case ColumnType::Decimal: return decimal(field.bytes, column.length, column.scale);
    case ColumnType::Float: return real<float, std::uint32_t>(field.bytes);
    case ColumnType::Double: return real<double, std::uint64_t>(field.bytes);
    case ColumnType::Time: return timeOfDay(bytes, column.scale);
    case ColumnType::DateTime: return dateTime(bytes, column.scale);
    case ColumnType::Timestamp: return timestamp(bytes, column.scale);
    case ColumnType::Char:
    case ColumnType::Text: return text(field, column);
    case ColumnType::Other: return ofPluginType(bytes, column.declaration);
    case ColumnType::Binary: break;
    }
    return "0x" + toHex(bytes);
}

std::string guessField(const RawField& field)
{
    const std::string_view bytes = field.bytes;
    const auto whole = field.cut ? dropPartialCharacter(bytes) : bytes;
    const bool printable =
        isUtf8(whole) && std::ranges::none_of(whole, [](char c) { return isAscii(c) && (c < ' ' || c == '\x7F'); });
    if (printable)
        return unpadded(std::string(whole));
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (bytes.size() == 5 && (lead == 0x99 || lead == 0x9A))
        return *dateTime(bytes, 0);
    if (bytes.size() == 3 && (lead == 0x8F || lead == 0x90))
        return dateText(bigEndian(bytes) ^ 0x800000U);
    if (bytes.size() <= 4 || bytes.size() == 8)
        return lead >= 0x7F ? std::to_string(signedValue(bytes)) : std::to_string(bigEndian(bytes));
    return "0x" + toHex(bytes);
}

std::string fromSelected(std::string value, const Column& column)
{
    switch (column.type) {
    case ColumnType::Float: return fmt::format("{}", toNumber<float>(value).value_or(0));
    case ColumnType::Double: return fmt::format("{}", toNumber<double>(value).value_or(0));
    case ColumnType::Bit: return std::to_string(bigEndian(value));
    case ColumnType::Char: return unpadded(std::move(value));
    case ColumnType::Binary: return "0x" + toHex(value);
    case ColumnType::Integer:
        return value.starts_with('0') ? std::to_string(toNumber<std::uint64_t>(value).value_or(0)) : value; // ZEROFILL
    case ColumnType::Other: return isUtf8(value) ? value : "0x" + toHex(value);
    default: return value;
    }
}

} // namespace lockscope
