#include "core/sql/literal.h"

#include "core/sql/keywords.h"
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
    if (isUtf8(statement))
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

static std::vector<Constant> constantsAmong(std::string_view code, bool wordsToo)
{
    const auto tokens = tokenize(code);
    const auto endsOperand = [](const Token& token) {
        return token.is(")") || (token.kind != TokenKind::Symbol && !isReserved(token.text));
    };
    std::vector<Constant> constants;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens[i].isLiteral() && (!wordsToo || tokens[i].kind == TokenKind::Symbol))
            continue;
        const bool isString = tokens[i].kind == TokenKind::String;
        const std::string sign =
            !isString && i > 0 && tokens[i - 1].is("-") && (i == 1 || !endsOperand(tokens[i - 2])) ? "-" : "";
        constants.push_back({sign + std::string(tokens[i].text), sign + tokens[i].value(), isString, tokens[i].unclosed,
                             tokens[i].end()});
    }
    return constants;
}

std::vector<Constant> constantsIn(std::string_view code)
{
    return constantsAmong(code, false);
}

Strings valuesIn(std::string_view code)
{
    return mapped(constantsIn(code), &Constant::value);
}

std::vector<Constant> printedConstants(std::string_view list)
{
    return constantsAmong(list, true);
}

std::string withPlaceholdersFilled(std::string_view code,
                                   const std::function<std::optional<std::string>(std::size_t)>& valueAt)
{
    return replaceTokens(code,
                         [&](const Token& token) { return token.is("?") ? valueAt(token.offset) : std::nullopt; });
}

std::string withVariablesFilled(std::string_view code,
                                const std::function<std::optional<std::string>(const std::string&)>& valueOf)
{
    return replaceTokens(code, [&](const Token& token) {
        return token.kind == TokenKind::Variable ? valueOf(lower(token.text)) : std::nullopt;
    });
}

} // namespace lockscope::sql
