#include "core/input/report/printed_rows.h"

namespace lockscope {
namespace {

bool isColumnName(std::string_view text)
{
    return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, isWordByte);
}

std::string printedValue(std::string_view text)
{
    return trim(text) == "NULL" ? "" : repairUtf8(trim(text));
}

/// The last column may hold the separator, since it is the statement's.
PrintedRow rowOf(const Strings& columns, std::string_view line, char separator)
{
    PrintedRow row;
    for (const auto& column : columns) {
        const auto end = &column == &columns.back() ? std::string_view::npos : line.find(separator);
        row[column] = printedValue(line.substr(0, end));
        line = end == std::string_view::npos ? "" : line.substr(end + 1);
    }
    return row;
}

} // namespace

std::vector<PrintedRow> rowsPrintedIn(std::string_view text)
{
    constexpr std::size_t fewestColumns = 4;
    std::vector<PrintedRow> rows;
    Strings columns;
    char separator = 0;
    std::string* lastField = nullptr;
    bool vertical = false;
    for (auto line : split(text, '\n')) {
        line = trim(line).starts_with('|') && trim(line).size() > 1 ? trim(line).substr(1, trim(line).size() - 2)
                                                                    : trimRight(line);
        const char found = contains(line, " | ")           ? '|'
                           : contains(line, "\t")          ? '\t'
                           : contains(line, " wait_hold ") ? ' '
                                                           : '\0';
        const auto names =
            found == 0 ? Strings() : mapped(split(line, found), [](auto name) { return lower(trim(name)); });
        const auto colon = line.find(':');
        if (contains(line, "*****") && contains(line, ". row ")) {
            rows.emplace_back();
            std::tie(vertical, lastField) = std::pair(true, nullptr);
        } else if (line.empty() || contains(line, " in set") || line.starts_with("mysql>")) {
            std::tie(vertical, separator) = std::pair(false, '\0');
        } else if (vertical && colon != std::string_view::npos && isColumnName(trim(line.substr(0, colon)))) {
            lastField = &(rows.back()[lower(trim(line.substr(0, colon)))] = printedValue(line.substr(colon + 1)));
        } else if (vertical && lastField) {
            lastField->append("\n").append(repairUtf8(line));
        } else if (names.size() >= fewestColumns && std::ranges::all_of(names, isColumnName)) {
            std::tie(columns, separator) = std::pair(names, found);
        } else if (separator != 0 && line.find(separator) != std::string_view::npos) {
            rows.push_back(rowOf(columns, line, separator));
        }
    }
    return rows;
}

} // namespace lockscope
