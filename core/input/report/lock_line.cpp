#include "core/input/report/lock_line.h"

#include "core/input/report/encoding.h"
#include "core/input/report/scan.h"

namespace lockscope {
namespace {

bool isQuote(std::string_view text)
{
    return text.starts_with('`') || text.starts_with('"');
}

/// Takes a name off the front of the text. A bare one runs up to any of `stops`.
std::string takeName(std::string_view& text, std::string_view stops)
{
    std::string name;
    std::size_t i = 1;
    if (!isQuote(text)) {
        i = std::min(text.find_first_of(stops), text.size());
        name = text.substr(0, i);
    } else if (const auto end = text.find(text[0], 1); end != nowhere && !text.substr(end + 1).starts_with(text[0])) {
        name = text.substr(1, end - 1);
        i = end + 1;
    } else {
        for (; i < text.size(); name += text[i++])
            if (text[i] == text[0] && (++i == text.size() || text[i] != text[0]))
                break;
    }
    text.remove_prefix(i);
    return std::ranges::all_of(name, isAscii) ? name : bestEffortUtf8(name);
}

void readTableName(std::string_view text, Lock& lock)
{
    lock.table = takeName(text, ". ");
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        lock.schema = std::exchange(lock.table, takeName(text, " "));
    } else if (const auto slash = lock.table.find('/'); slash != nowhere) {
        lock.schema = lock.table.substr(0, slash);
        lock.table.erase(0, slash + 1);
    }
    if (const auto mark = lock.table.find('#') == nowhere ? nowhere : lower(lock.table).find("#p#"); mark != nowhere) {
        lock.partition = lock.table.substr(mark + 3);
        lock.table.erase(mark);
    }
    // The word for "partition" in this comment is in the server's language.
    if (const auto comment = text.find("/*"); comment != nowhere) {
        text = trimRight(text.substr(0, text.rfind("*/")).substr(std::min(comment, text.rfind("*/"))));
        // The last name is the subpartition's, if there is one.
        if (text.find_first_of("`\"") == nowhere)
            lock.partition = bestEffortUtf8(text.substr(text.rfind(' ') + 1));
        for (auto at = text.find_first_of("`\""); at != nowhere; at = text.find_first_of("`\"")) {
            text.remove_prefix(at);
            lock.partition = takeName(text, " ");
        }
    }
}

std::size_t skipDigits(std::string_view text, std::size_t at)
{
    while (at < text.size() && isDigit(text[at]))
        ++at;
    return at;
}

std::optional<std::int64_t> numberEndingAt(std::string_view text, std::size_t end)
{
    auto start = end;
    while (start > 0 && isDigit(text[start - 1]))
        --start;
    return toNumber<std::int64_t>(text.substr(start, end - start));
}

/// Reads `len 4; hex 80000001`, and gives where the hex ends.
std::size_t readBytes(std::string_view text, RawField& field)
{
    const auto length = toNumber<std::size_t>(text.substr(4, skipDigits(text, 4) - 4));
    const auto start = text.substr(0, 64).find("hex");
    if (!length || start == nowhere)
        return nowhere;
    auto end = start + (text.substr(start + 3).starts_with('=') ? 4 : 3);
    // A space inside the hex is where a line was wrapped.
    for (unsigned byte = 1;
         end < text.size() && (isHexDigit(text[end]) || text[end] == ' ') && field.bytes.size() < *length; ++end) {
        const auto digit = static_cast<unsigned char>(text[end]);
        if (digit != ' ' && (byte = byte << 4U | ((digit & 15U) + (digit > '9' ? 9U : 0U))) > 0xFF)
            field.bytes += static_cast<char>(std::exchange(byte, 1));
    }
    field.cut = field.bytes.size() < *length;
    return end;
}

} // namespace

std::optional<std::int64_t> numberAfter(std::string_view line, std::string_view label)
{
    const auto at = line.find(label);
    const auto rest = at == nowhere ? "" : trimLeft(line.substr(at + label.size()));
    return toNumber<std::int64_t>(rest.substr(0, skipDigits(rest, 0)));
}

std::optional<std::int64_t> numberBefore(std::string_view line, std::string_view label)
{
    const auto at = line.find(label);
    return at == nowhere ? std::nullopt : numberEndingAt(line, trimRight(line.substr(0, at)).size());
}

std::optional<LockLine> parseLockLine(std::string_view line)
{
    const bool onTable = line.starts_with("TABLE");
    auto owner = nowhere;
    for (auto at = findSpaced(line, " trx id "); at != nowhere; at = findSpaced(line, " trx id ", at + 1))
        owner = at;
    const auto tail = owner == nowhere ? line : line.substr(owner);
    const auto modeAt = std::min(tail.find("lock_mode "), tail.find("lock mode "));
    const auto index = onTable ? 0 : findSpaced(line, " index ");
    const std::string_view tableLabel = onTable ? " table " : " of table ";
    // A bare index name can hold those words too.
    const auto quoted = onTable ? nowhere : findSpaced(line, " of table `", index);
    const auto table = quoted != nowhere ? quoted : findSpaced(line, tableLabel, index);
    if (modeAt == nowhere || index == nowhere || table == nowhere || (!onTable && table < index + 7))
        return std::nullopt;

    LockLine result;
    auto& lock = result.lock;
    const auto head = line.substr(0, owner);
    readTableName(head.substr(std::min(table + tableLabel.size(), head.size())), lock);
    if (owner != nowhere) {
        const auto id = tail.substr(8, std::max<std::size_t>(modeAt, 8) - 8);
        result.transactionId = trim(id.substr(0, id.find("trx table locks")));
    }
    const auto flags = tail.substr(modeAt + 10);
    lock.mode = flags.substr(0, flags.find(' '));
    if (!has(std::initializer_list<std::string_view>{"S", "X", "IS", "IX", "AUTO-INC"}, lock.mode))
        return std::nullopt;
    lock.granted = findSpaced(flags, " waiting") == nowhere;
    if (onTable) {
        lock.kind = lock.mode == "AUTO-INC" ? LockKind::AutoInc : LockKind::Table;
        return result;
    }
    auto indexName = line.substr(index + 7, table - index - 7);
    lock.index = takeName(indexName, "");
    lock.page = numberAfter(line, "page no");
    lock.kind = contains(flags, "insert intention") ? LockKind::InsertIntention
                : contains(flags, "gap before rec") ? LockKind::Gap
                : contains(flags, "but not gap")    ? LockKind::Record
                                                    : LockKind::NextKey;
    return result;
}

void parseRecordLine(std::string_view line, Lock& lock)
{
    constexpr std::int64_t deletedBit = 32;
    lock.heapNo = static_cast<int>(numberAfter(line, "heap no").value_or(0));
    constexpr std::int64_t versionBit = 64;
    const auto bits = numberAfter(line, "info bits").value_or(0);
    lock.deleteMarked = (bits & deletedBit) != 0;
    lock.instantRow = (bits & versionBit) != 0;
    lock.key.supremum = lock.heapNo == 1;
    if (lock.key.supremum && lock.kind != LockKind::InsertIntention)
        lock.kind = LockKind::Gap;
}

bool isWholeEntry(std::string_view text)
{
    if (!text.starts_with("Record"))
        return text.ends_with(" waiting");
    const auto fields = numberAfter(text, "n_fields").value_or(0);
    return text.ends_with(';') && contains(text, fmt::format(" {}:", std::max<std::int64_t>(fields, 1) - 1));
}

bool parseFields(std::string_view text, std::vector<RawField>& fields)
{
    // A field is found by its number, after the previous field's hex, since `asc` can hold anything.
    const auto next = [&](std::size_t from) {
        for (auto colon = text.find(':', from); colon != nowhere; colon = text.find(':', colon + 1)) {
            const auto body = text.substr(colon + 1);
            if ((body.starts_with(" len") || body.starts_with(" SQL ")) &&
                numberEndingAt(text, colon) == std::ssize(fields))
                return colon + 2;
        }
        return nowhere;
    };
    auto at = next(0);
    if (at == nowhere)
        return false;
    while (at != nowhere) {
        auto& field = fields.emplace_back();
        field.null = text.substr(at).starts_with("SQL ");
        const auto length = field.null || text.size() - at < 5 ? 3 : readBytes(text.substr(at), field);
        if (length == nowhere || field.cut || (!field.null && length == 3)) {
            field.cut = true;
            return false;
        }
        const auto end = at + length;
        at = next(end);
        const auto remark = text.substr(end, at == nowhere ? nowhere : at - end);
        // `SQL DEFAULT` is a column that was added instantly. Its value is not in the record, and need not be NULL.
        field.cut = field.null
                        ? remark.starts_with(" DEFAULT")
                        : field.bytes.size() >= 30 && (contains(remark, "(total ") || contains(remark, "(truncated)"));
    }
    return true;
}

} // namespace lockscope
