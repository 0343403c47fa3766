#include "core/copy/builder/values.h"

#include "core/sql/ddl/table_text.h"
#include "core/sql/statement.h"

#include <limits>

namespace lockscope::building {
namespace {

/// Room is left at both ends, so that adding to such a number cannot overflow.
std::optional<std::int64_t> wholeNumber(const std::string& literal)
{
    constexpr auto limit = std::numeric_limits<std::int64_t>::max() - 1'000'000;
    const auto text = sql::constantValue(literal);
    const auto number = toNumber<std::int64_t>(std::string_view(text).substr(0, text.find('.')));
    return number && *number > -limit && *number < limit ? number : std::nullopt;
}

std::pair<std::int64_t, std::int64_t> rangeOf(const Strings& literals)
{
    std::vector<std::int64_t> numbers;
    for (const auto& literal : literals)
        if (const auto number = wholeNumber(literal))
            numbers.push_back(*number);
    if (numbers.empty())
        return {1, 0};
    return {std::ranges::min(numbers), std::ranges::max(numbers)};
}

std::string madeUpValue(const Column& column, std::int64_t number, bool high)
{
    if (column.type == ColumnType::Year)
        return std::to_string(1970 + number % 180);
    if (column.isNumeric())
        return std::to_string(number);
    if (column.type == ColumnType::Time)
        return fmt::format("'00:{:02}:00'", number % 60);
    if (column.isTemporal())
        return fmt::format("'{}-{:02}-{:02}'", high ? 2036 : 2001, number / 28 % 12 + 1, number % 28 + 1);
    if (!column.members.empty())
        return sql::quoteString(column.members[static_cast<std::size_t>(number) % column.members.size()]);
    if (column.type == ColumnType::Other)
        return column.declaration == "uuid" ? fmt::format("'00000000-0000-4000-8000-{:012}'", number)
                                            : neutralValue(column);
    const bool narrow = column.length > 0 && column.length < 4;
    return fmt::format("'{}{}'", narrow ? "" : high ? "z" : "a", number);
}

} // namespace

bool sameValue(const std::string& a, const std::string& b)
{
    const auto plain = [](const std::string& literal) {
        auto text = lower(sql::constantValue(literal));
        if (text.starts_with("x'"))
            return "0x" + text.substr(2, text.size() - 3);
        while (contains(text, ".") && isDigit(text[text.find('.') > 0 ? text.find('.') - 1 : 0]) &&
               (text.ends_with('0') || text.ends_with('.')))
            text.pop_back();
        return text;
    };
    return a == b || plain(a) == plain(b);
}

std::string neutralValue(const Column& column)
{
    if (column.type == ColumnType::Other)
        return column.declaration == "json" ? "'{}'" : column.nullable ? "NULL" : "''";
    return madeUpValue(column, 0, false);
}

std::string shiftedValue(const std::string& literal, const Column& column, int distance)
{
    if (const auto number = wholeNumber(literal); number && column.isNumeric())
        return std::to_string(*number + distance);
    if (column.isTemporal() && column.type != ColumnType::Time)
        return fmt::format("{} + INTERVAL {} DAY", literal, distance);
    if (!column.isText() || !sql::isConstant(literal))
        return madeUpValue(column, std::abs(distance), distance > 0);
    auto text = sql::constantValue(literal);
    const auto length = characterCount(text);
    if (length > 0 && (distance < 0 || std::cmp_equal(length, column.length)))
        text = firstCharacters(text, length - 1);
    return sql::quoteString(distance < 0 ? text : text + "z");
}

std::string freshValue(const Column& column, const Strings& taken, bool high)
{
    constexpr std::int64_t spacing = 10;
    const bool roomy = column.isNumeric() && !(column.type == ColumnType::Integer && column.length == 1);
    const auto first = high && roomy ? std::max<std::int64_t>(rangeOf(taken).second, 0) + spacing : 1;
    for (auto number = first; number <= first + std::ssize(taken); ++number)
        if (auto value = madeUpValue(column, number, high);
            !findIf(taken, [&](const std::string& each) { return sameValue(each, value); }))
            return value;
    return neutralValue(column);
}

std::optional<std::string> valueInPartition(const Table& table, const Column& column, std::string_view partition)
{
    const auto* name = findIf(table.partitions, [&](const std::string& each) { return sameName(each, partition); });

    if (!name || table.partitionColumns.size() != 1)
        return std::nullopt;
    const auto position = static_cast<std::size_t>(name - table.partitions.data());
    const auto [range, bounds] = sql::partitionBoundsIn(table.definition);
    if (bounds.size() != table.partitions.size())
        return column.isNumeric() ? std::optional(std::to_string(position + table.partitions.size())) : std::nullopt;
    // A range starts where the one before it ends.
    const auto& value = bounds[range && position > 0 ? position - 1 : position];
    return range && position == 0 ? shiftedValue(value, column, -1) : value;
}

std::string fillerValue(const Column& column, const Strings& taken, int count, bool high)
{
    constexpr int spacing = 50;
    if (column.type == ColumnType::Year)
        return "1970 + n % 50";
    if (column.type == ColumnType::Bit || (column.type == ColumnType::Integer && column.length == 1))
        return "20 + n % 100";
    if (column.isNumeric()) {
        const auto [lowest, highest] = rangeOf(taken);
        const auto below = std::min<std::int64_t>(lowest, lowest > count + spacing ? lowest : 0) - count - spacing;
        return fmt::format("{} + n", high || (below < 1 && column.isUnsigned) ? highest + spacing : below);
    }
    if (column.type == ColumnType::Time)
        return "SEC_TO_TIME(n)";
    if (column.isTemporal())
        return fmt::format("'{}-01-01' + INTERVAL n DAY", high ? 2033 : 1990);
    if (!column.members.empty())
        return fmt::format("1 + n % {}", column.members.size());
    if (column.type == ColumnType::Other)
        return column.declaration == "uuid" ? "UUID()" : neutralValue(column);
    return column.length > 0 && column.length < 5 ? "n" : fmt::format("CONCAT('{}', n)", high ? "zz" : "00");
}

} // namespace lockscope::building
