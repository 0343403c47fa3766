#include "core/base/model/key.h"

#include <arpa/inet.h>

namespace lockscope {
namespace {

int sign(auto order)
{
    return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
}

/// Compares decimal numbers, or times, exactly: a double cannot tell neighbouring BIGINTs apart.
int compareDigits(std::string_view a, std::string_view b)
{
    const bool negative = a.starts_with('-');
    if (negative != b.starts_with('-'))
        return negative ? -1 : 1;
    const auto wholeDigits = [](std::string_view text) { return std::min(text.find_first_of(".:"), text.size()); };
    const int order = wholeDigits(a) != wholeDigits(b) ? sign(wholeDigits(a) <=> wholeDigits(b)) : sign(a <=> b);
    return negative ? -order : order;
}

std::uint64_t memberRank(const Column& column, const std::string& value)
{
    const auto position = [&](std::string_view member) {
        return static_cast<std::uint64_t>(std::ranges::find(column.members, member) - column.members.begin());
    };
    if (column.type == ColumnType::Enum)
        return has(column.members, value) ? position(value) + 1 : 0;
    std::uint64_t bits = 0;
    for (const auto member : split(value, ','))
        if (has(column.members, member))
            bits |= std::uint64_t{1} << (position(member) % 64);
    return bits;
}

/// The bytes by which MariaDB sorts a value of one of its own types.
std::string storedForm(const std::string& value, const std::string& type)
{
    if (std::string bytes(16, '\0');
        type.starts_with("inet") && inet_pton(type == "inet4" ? AF_INET : AF_INET6, value.c_str(), bytes.data()) == 1)
        return bytes;
    auto parts = mapped(split(value, '-'), [](std::string_view part) { return std::string(part); });
    if (type != "uuid" || parts.size() != 5)
        return value;
    if (parts[2] < "6" && parts[3] >= "8")
        std::ranges::reverse(parts);
    return join(parts, "");
}

int compareValues(const std::string& a, const std::string& b, const Column* column, const TextWeight& weight)
{
    if (!column)
        return looksNumeric(a) && looksNumeric(b) ? compareDigits(a, b) : sign(lower(a) <=> lower(b));
    if (column->type == ColumnType::Float || column->type == ColumnType::Double)
        return sign(toNumber<double>(a).value_or(0) <=> toNumber<double>(b).value_or(0));
    if (column->isNumeric() || column->type == ColumnType::Time)
        return compareDigits(a, b);
    if (column->type == ColumnType::Enum || column->type == ColumnType::Set)
        return sign(memberRank(*column, a) <=> memberRank(*column, b));
    if (column->type == ColumnType::Other)
        return sign(storedForm(a, column->declaration) <=> storedForm(b, column->declaration));
    if (!column->isText())
        return sign(a <=> b);
    const auto* first = weight ? weight(*column, a) : nullptr;
    const auto* second = weight ? weight(*column, b) : nullptr;
    if (first && second)
        return sign(*first <=> *second);
    return column->collation.ends_with("_bin") ? sign(a <=> b) : sign(upper(a) <=> upper(b));
}

std::string withoutWideCharacters(std::string_view text)
{
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool wide = static_cast<unsigned char>(text[i]) >= 0xF0;
        result += wide ? '?' : text[i];
        i += wide ? 3 : 0;
    }
    return result;
}

} // namespace

std::string Key::identity() const
{
    std::string result = supremum ? "^" : "";
    for (const auto& field : fields)
        result.append(field ? std::to_string(field->size()) : "-").append(":").append(field.value_or(""));
    return result;
}

bool couldBe(const Key& printed, const Key& whole)
{
    return printed.supremum == whole.supremum &&
           std::ranges::equal(printed.fields, whole.fields, [&](const Value& part, const Value& full) {
               if (!part || !full || part == full)
                   return part == full;
               // A cut field keeps at least this much: 30 bytes, less a broken character.
               constexpr std::size_t shortestCut = 27;
               return *part == withoutWideCharacters(*full) ||
                      (printed.cut && part->size() >= shortestCut && full->starts_with(*part));
           });
}

int compareKeys(const Key& a, const Key& b, const std::vector<RecordField>& fields, const TextWeight& weight)
{
    if (a.supremum || b.supremum)
        return sign(a.supremum <=> b.supremum);
    for (std::size_t i = 0; i < std::min(a.fields.size(), b.fields.size()); ++i) {
        const auto& first = a.fields[i];
        const auto& second = b.fields[i];
        if (first == second)
            continue;
        const auto* field = i < fields.size() ? &fields[i] : nullptr;
        const int order = first && second ? compareValues(*first, *second, field ? field->column : nullptr, weight)
                          : first         ? 1
                                          : -1;
        if (order != 0)
            return field && field->descending ? -order : order;
    }
    return sign(a.fields.size() <=> b.fields.size());
}

bool looksNumeric(std::string_view text)
{
    if (text.starts_with('-'))
        text.remove_prefix(1);
    return !text.empty() && isDigit(text.front()) && isDigit(text.back()) && std::ranges::count(text, '.') <= 1 &&
           std::ranges::all_of(text, [](char c) { return isDigit(c) || c == '.'; });
}

std::string keyText(const Key& key, const std::vector<RecordField>& fields, bool named)
{
    if (key.supremum)
        return "supremum";
    if (!key.known())
        return say("key not shown");
    Strings parts;
    for (std::size_t i = 0; i < key.fields.size(); ++i) {
        const auto* column = i < fields.size() ? fields[i].column : nullptr;
        const auto& value = key.fields[i];
        const bool bare = !value || (column ? column->isNumeric() || column->type == ColumnType::Binary
                                            : looksNumeric(*value) || value->starts_with("0x"));
        const auto text = bare ? value.value_or("NULL") : fmt::format("'{}'", *value);
        parts.push_back(named && i < fields.size() ? fmt::format("{}={}", fields[i].name, text) : text);
    }
    return join(parts, ", ") + (key.cut ? say(" (cut)") : "") + (key.guessed ? say(" (guess)") : "");
}

} // namespace lockscope
