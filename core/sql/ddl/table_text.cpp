#include "core/sql/ddl/table_text.h"

#include "core/sql/lexer.h"
#include "core/sql/script.h"
#include <map>

namespace lockscope::sql {

void readType(Column& column)
{
    using enum ColumnType;
    static const std::map<std::string, std::pair<ColumnType, int>> types{
        {"tinyint", {Integer, 1}},   {"smallint", {Integer, 2}},    {"mediumint", {Integer, 3}},
        {"int", {Integer, 4}},       {"bigint", {Integer, 8}},      {"decimal", {Decimal, 0}},
        {"float", {Float, 0}},       {"double", {Double, 0}},       {"bit", {Bit, 0}},
        {"year", {Year, 0}},         {"date", {Date, 0}},           {"time", {Time, 0}},
        {"datetime", {DateTime, 0}}, {"timestamp", {Timestamp, 0}}, {"enum", {Enum, 0}},
        {"set", {Set, 0}},           {"char", {Char, 0}},           {"varchar", {Text, 0}},
        {"binary", {Binary, 0}},     {"varbinary", {Binary, 0}}};
    const auto tokens = tokenize(column.declaration);
    const auto name = tokens.empty() ? "" : lower(tokens[0].text);
    std::vector<int> sizes;
    for (const auto& token : tokens) {
        if (token.kind == TokenKind::Number)
            sizes.push_back(toNumber<int>(token.text).value_or(0));
        else if (token.kind == TokenKind::String)
            column.members.push_back(token.value());
        column.isUnsigned |= token.is("unsigned");
    }
    sizes.resize(2);
    const auto known = types.find(name);
    column.type = known != types.end()     ? known->second.first
                  : name.ends_with("text") ? Text
                  : name.ends_with("blob") ? Binary
                                           : Other;
    column.length = column.type == Integer ? known->second.second : sizes[0];
    column.scale = column.isTemporal() ? sizes[0] : sizes[1];
}

std::vector<ForeignKey> parentsIn(std::string_view definition)
{
    std::vector<ForeignKey> keys;
    const auto tokens = tokenize(definition);
    if (tokens.size() == 5 && tokens[3].is("LIKE"))
        return {{.parent = tokens[4].value()}};
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i].is("REFERENCES")) {
            keys.push_back({.parent = tokens[++i].value()});
            for (++i; i < tokens.size() && !tokens[i].is(")"); ++i)
                if (tokens[i].isName())
                    keys.back().parentColumns.push_back(tokens[i].value());
        } else if (!keys.empty() && (tokens[i].is("CASCADE") || (tokens[i].is("SET") && tokens[i + 1].is("NULL")))) {
            keys.back().cascades = true;
        }
    }
    return keys;
}

std::string nextIdIn(std::string_view definition)
{
    const auto tokens = tokenize(definition);
    for (std::size_t i = 2; i < tokens.size(); ++i)
        if (tokens[i - 2].is("AUTO_INCREMENT") && tokens[i - 1].is("="))
            return std::string(tokens[i].text);
    return {};
}

PartitionBounds partitionBoundsIn(std::string_view definition)
{
    const auto clause = definition.substr(std::min(definition.rfind("PARTITION BY"), definition.size()));
    const std::string_view inverse = mentions(clause, {"YEAR"})             ? "'{}-01-01'"
                                     : mentions(clause, {"TO_DAYS"})        ? "FROM_DAYS({})"
                                     : mentions(clause, {"UNIX_TIMESTAMP"}) ? "FROM_UNIXTIME({})"
                                                                            : "{}";
    PartitionBounds bounds{mentions(clause, {"RANGE"})};
    const auto tokens = tokenize(clause);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i)
        if (tokens[i].isAny({"THAN", "IN"}))
            bounds.values.push_back(replaceAll(inverse, "{}", tokens[i + 2].text));
    return bounds;
}

std::string withCollations(std::string_view definition,
                           const std::function<std::optional<std::string>(const std::string&)>& replacement)
{
    bool named = false;
    return replaceTokens(definition, [&](const Token& token) -> std::optional<std::string> {
        if (token.is("=") || !std::exchange(named, token.is("COLLATE")))
            return std::nullopt;
        return replacement(lower(token.value()));
    });
}

std::string schemaOptionsIn(std::string_view text)
{
    const auto start =
        std::min({text.find("CREATE DATABASE"), text.find("CREATE SCHEMA"), text.find("create database"), text.size()});
    const auto statement = readStatement(text, start, ";").text;
    const auto tokens = tokenize(statement);
    std::string options;
    for (std::size_t i = 0; i + 1 < tokens.size() && !tokens[i].is("TABLE"); ++i) {
        const auto name = tokens[std::min(i + (tokens[i + 1].is("=") ? 2 : 1), tokens.size() - 1)].value();
        if (tokens[i].isAny({"SET", "CHARSET", "COLLATE"}) && std::ranges::all_of(name, isWordByte))
            options += (tokens[i].is("COLLATE") ? " COLLATE " : " CHARACTER SET ") + name;
    }
    return options;
}

std::string tableAskedFor(std::string_view line)
{
    const auto tokens = tokenize(line);
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const bool asks = tokens[i].isAny({"DESC", "DESCRIBE", "EXPLAIN"}) ||
                          (i > 0 && tokens[i].isAny({"FROM", "IN"}) && tokens[i - 1].isAny({"COLUMNS", "FIELDS"}));
        if (asks && tokens[i + 1].isName())
            return tokens[i + 3 < tokens.size() && tokens[i + 2].is(".") ? i + 3 : i + 1].value();
    }
    return {};
}

std::optional<InsertHead> insertHeadOf(std::string_view line)
{
    auto token = tokenAt(line, 0);
    const auto next = [&] { return token = tokenAt(line, token.end()); };
    while (next().isAny({"IGNORE", "DELAYED", "LOW_PRIORITY", "INTO"}))
        continue;
    InsertHead head{token.value()};
    if (next().is(".")) {
        head.table = next().value();
        next();
    }
    if (token.is("(")) {
        do
            head.columns.push_back(next().value());
        while (next().is(","));
        next();
    }
    head.length = token.end();
    return token.isAny({"VALUES", "VALUE"}) ? std::optional(head) : std::nullopt;
}

} // namespace lockscope::sql
