#include "core/sql/literal.h"

#include "core/sql/lexer.h"

namespace lockscope::sql {

std::string writeLiteral(const Value& value, const Column* column)
{
    if (!value)
        return "NULL";
    if (column && column->type == ColumnType::Binary && value->starts_with("0x") &&
        std::ranges::all_of(value->substr(2), isHexDigit))
        return fmt::format("x'{}'", value->substr(2));
    return (!column || column->isNumeric()) && looksNumeric(*value) ? *value : quoteString(*value);
}

bool isTemplate(std::string_view statement)
{
    return contains(statement, "?") && mentions(statement, {"?"});
}

std::string withBytesInHex(std::string_view statement)
{
    unsigned char bits = 0;
    for (const char c : statement)
        bits |= static_cast<unsigned char>(c);
    if (bits < 0x80 || isUtf8(statement))
        return std::string(statement);
    return repairUtf8(replaceTokens(statement, [](const Token& token) {
        const bool binary = token.kind == TokenKind::String && !isUtf8(token.text);
        return binary ? std::optional(fmt::format(" x'{}'", toHex(token.value()))) : std::nullopt;
    }));
}

Strings writeKey(const Key& key, const std::vector<RecordField>& fields)
{
    Strings literals;
    for (std::size_t i = 0; i < key.fields.size(); ++i)
        literals.push_back(writeLiteral(key.fields[i], i < fields.size() ? fields[i].column : nullptr));
    return literals;
}

} // namespace lockscope::sql
