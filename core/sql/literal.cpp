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

Strings writeKey(const Key& key, const std::vector<RecordField>& fields)
{
    Strings literals;
    for (std::size_t i = 0; i < key.fields.size(); ++i)
        literals.push_back(writeLiteral(key.fields[i], i < fields.size() ? fields[i].column : nullptr));
    return literals;
}

} // namespace lockscope::sql
