#include "core/scenario/row_lists.h"

#include "core/sql/literal.h"

namespace lockscope {
namespace {

constexpr std::string_view listMark = "...";

} // namespace

std::string RowLists::filledBy(const sql::Statement& statement)
{
    return statement.into.size() == 1 && statement.into.front().ends_with(listMark) ? statement.into.front() : "";
}

std::string RowLists::expand(const sql::Statement& statement) const
{
    if (!contains(statement.text, listMark))
        return statement.text;
    return sql::withVariablesFilled(filledBy(statement).empty() ? statement.text
                                                                : statement.with(statement.intoClause, ""),
                                    [&](const std::string& variable) -> std::optional<std::string> {
                                        if (!variable.ends_with(listMark))
                                            return std::nullopt;
                                        const auto known = m_literals.find(variable);
                                        return known == m_literals.end() ? "NULL" : known->second;
                                    });
}

void RowLists::keep(const std::string& list, const ResultSet& result, const std::vector<bool>& numeric)
{
    const auto written = [&](const Row& row) {
        Strings values;
        for (const auto& value : row)
            values.push_back(!value                      ? "NULL"
                             : numeric.at(values.size()) ? *value
                             : isUtf8(*value)            ? sql::quoteString(*value)
                                                         : fmt::format("x'{}'", toHex(*value)));
        return values.size() == 1 ? values.front() : fmt::format("({})", join(values, ", "));
    };
    // An empty list is no SQL, and NULL equals nothing.
    m_literals[list] =
        result.rows.empty() ? written(Row(result.columns.size())) : join(mapped(result.rows, written), ", ");
}

} // namespace lockscope
